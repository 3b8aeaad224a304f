import { Trust, type ModelFiles } from '@kbqa/answerer';
import { Vocabulary } from '@kbqa/bayesian-bilstm/fused';
import { PathInventory, QuestionReader, Usage, type ReaderOptions } from '@kbqa/candidate-gen';
import { InputError, KbIndex, type KnowledgeBase } from '@kbqa/kb-index';
import type { Kernels } from '@kbqa/simd-kernels';
import { unpackWeights } from '@kbqa/training';
import type { Adviser } from './adviser.js';
import { Inference } from './inference.js';
import { descriptionOf, fileOf } from './model-files.js';
import { Model } from './model.js';
import { Network } from './network.js';
import { PathBank } from './path-bank.js';

export interface OpenOptions extends Pick<ReaderOptions, 'candidateGenerator'> {
  kernels: Kernels;
  /** Facts to use in place of the saved ones. */
  kb?: KnowledgeBase;
  /** Opens the adviser of a model that was trained with one. */
  openAdviser?: (files: ModelFiles) => Promise<Adviser>;
}

export async function openModel(files: ModelFiles, options: OpenOptions): Promise<Model> {
  const { kernels, candidateGenerator, kb = KbIndex.fromBytes(fileOf(files, 'index.bin')) } = options;
  const { settings, report, vocabulary, paths, glossary, sharedWordings, trust, advised } =
    descriptionOf(files);
  const adviser = advised ? await options.openAdviser?.(files) : undefined;
  if (advised && !adviser)
    throw new InputError('This model was trained with an adviser. Pass openAdviser to open it.');
  const reader = new QuestionReader(kb, {
    ...settings,
    paths: new PathInventory(paths),
    usage: Usage.fromBytes(fileOf(files, 'usage.bin')),
    glossary,
    candidateGenerator,
  });
  const network = new Network(kernels, settings, new Vocabulary(vocabulary), 0);
  const bank = new PathBank(network, paths.length, settings.samples);
  unpackWeights(fileOf(files, 'weights.safetensors'), [...network.parameters, bank.mean, bank.sampled]);
  network.refresh();
  const inference = new Inference(reader, network, bank, adviser);
  return new Model({
    inference,
    trust: new Trust(trust),
    report,
    sharedWordings,
    recipe: fileOf(files, 'recipe.json'),
  });
}
