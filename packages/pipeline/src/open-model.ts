import { Trust, type ModelFiles } from '@kbqa/answerer';
import { Vocabulary } from '@kbqa/bayesian-bilstm/fused';
import { PathInventory, QuestionReader, Usage, type ReaderOptions } from '@kbqa/candidate-gen';
import { InputError, KbIndex, type KnowledgeBase, type Path } from '@kbqa/kb-index';
import type { Kernels } from '@kbqa/simd-kernels';
import { unpackWeights } from '@kbqa/training';
import type { Adviser } from './adviser.js';
import { BayesianScorer } from './bayesian-scorer.js';
import { Inference } from './inference.js';
import { descriptionOf, fileOf } from './model-files.js';
import { Model } from './model.js';
import { Network } from './network.js';
import { PathBank } from './path-bank.js';
import type { Scorer } from './scorer.js';
import type { Settings } from './settings.js';

export interface OpenOptions extends Pick<ReaderOptions, 'candidateGenerator'> {
  kernels: Kernels;
  /** Facts to use in place of the saved ones. */
  kb?: KnowledgeBase;
  /** Opens the adviser of a model that was trained with one. */
  openAdviser?: (files: ModelFiles) => Promise<Adviser>;
}

export async function openModel(files: ModelFiles, options: OpenOptions): Promise<Model> {
  const { kernels, candidateGenerator, kb = savedFacts(files) } = options;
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
  const weights = fileOf(files, 'weights.safetensors');
  const scorer = await blankScorer(kernels, settings, new Vocabulary(vocabulary), paths, weights);
  unpackWeights(weights, scorer.weights);
  const inference = new Inference(reader, scorer, adviser);
  return new Model({
    inference,
    trust: new Trust(trust),
    report,
    sharedWordings,
    recipe: fileOf(files, 'recipe.json'),
  });
}

function savedFacts(files: ModelFiles): KbIndex {
  if (Object.hasOwn(files, 'index.bin')) return KbIndex.fromBytes(files['index.bin']);
  throw new InputError(
    'These files hold no facts. Pass the knowledge base that the model was trained on as kb.',
  );
}

async function blankScorer(
  kernels: Kernels,
  settings: Settings,
  vocabulary: Vocabulary,
  paths: readonly Path[],
  weights: Uint8Array,
): Promise<Scorer> {
  const { keqa } = settings;
  if (keqa) {
    // Only the models that need KEQA's code load it.
    const { KeqaScorer } = await import('./keqa-scorer.js');
    return KeqaScorer.blank(kernels, { ...settings, keqa }, vocabulary, paths);
  }
  const network = new Network(kernels, settings, vocabulary, 0);
  return new BayesianScorer(network, new PathBank(network, paths.length, settings.samples, weights));
}
