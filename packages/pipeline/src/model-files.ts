import type { ModelFiles, TrustData } from '@kbqa/answerer';
import type { Glossary } from '@kbqa/candidate-gen';
import { InputError, KbIndex, type Path } from '@kbqa/kb-index';
import { packWeights } from '@kbqa/training';
import type { ModelParts, TrainingReport } from './model.js';
import type { Settings } from './settings.js';

const VERSION = 1;

/** The content of `model.json`. */
export interface Description {
  version: number;
  settings: Settings;
  report: TrainingReport;
  vocabulary: readonly string[];
  paths: readonly Path[];
  glossary?: Glossary;
  sharedWordings: [number, number][];
  trust: TrustData;
  advised: boolean;
}

export function toFiles({
  inference: { reader, scorer, adviser },
  trust,
  report,
  sharedWordings,
  recipe,
}: ModelParts): ModelFiles {
  const { paths, glossary, usage } = reader.options;
  const description: Description = {
    version: VERSION,
    settings: scorer.settings,
    report,
    vocabulary: scorer.vocabulary.tokens,
    paths: paths.paths,
    glossary,
    sharedWordings,
    trust: trust.data,
    advised: adviser !== undefined,
  };
  return {
    ...adviser?.toFiles(),
    'model.json': new TextEncoder().encode(JSON.stringify(description)),
    'weights.safetensors': packWeights(scorer.weights),
    'usage.bin': usage.toBytes(),
    'recipe.json': recipe,
    // Any other knowledge base keeps its own facts, and is given again when the model is opened.
    ...(reader.kb instanceof KbIndex && { 'index.bin': reader.kb.toBytes() }),
  };
}

export function fileOf(files: ModelFiles, name: string): Uint8Array {
  if (!Object.hasOwn(files, name)) throw new InputError(`The model has no ${name}. Train it again.`);
  return files[name];
}

export function descriptionOf(files: ModelFiles): Description {
  const description = JSON.parse(new TextDecoder().decode(fileOf(files, 'model.json'))) as Description;
  if (description.version !== VERSION) {
    throw new InputError(
      `The model has format ${description.version}, and this release reads format ${VERSION}. Upgrade kbqa.`,
    );
  }
  return description;
}
