import type { ModelFiles } from '@kbqa/answerer';
import type { LabelledQuestion } from '@kbqa/kb-index';
import { fileOf } from './model-files.js';
import type { TrainOptions } from './train-options.js';

const CHOICES = [
  'preset',
  'seed',
  'epochs',
  'hops',
  'factCountPrior',
  'lexicon',
  'wordings',
  'settings',
] as const;

/** What a model was trained from, so that it can be trained or certified again. */
export interface Recipe {
  choices: Pick<TrainOptions, (typeof CHOICES)[number]>;
  train: readonly LabelledQuestion[];
  valid: readonly LabelledQuestion[];
  corrections: readonly LabelledQuestion[];
  /** The questions that its certificate rests on. */
  certificate: readonly LabelledQuestion[];
}

/** Asking never needs a recipe, so a model keeps it as bytes. */
export function packRecipe(options: TrainOptions, certificate: readonly LabelledQuestion[]): Uint8Array {
  // A question's source is a path on the user's machine, which has no place in a model that may be shared.
  const bare = (questions: readonly LabelledQuestion[] = []): LabelledQuestion[] =>
    questions.map(({ question, subject, path, answers }) => ({ question, subject, path, answers }));
  const recipe: Recipe = {
    choices: Object.fromEntries(CHOICES.map((name) => [name, options[name]])),
    train: bare(options.train),
    valid: bare(options.valid),
    corrections: bare(options.corrections),
    certificate: bare(certificate),
  };
  return new TextEncoder().encode(JSON.stringify(recipe));
}

export const unpackRecipe = (bytes: Uint8Array): Recipe =>
  JSON.parse(new TextDecoder().decode(bytes)) as Recipe;

export const recipeOf = (files: ModelFiles): Recipe => unpackRecipe(fileOf(files, 'recipe.json'));
