import type { KnowledgeBase } from '@kbqa/kb-index';
import { certify } from './calibration.js';
import { Model } from './model.js';
import { openModel } from './open-model.js';
import { unpackRecipe } from './recipe.js';
import { trainModel } from './train-model.js';
import type { TrainOptions } from './train-options.js';

export type RetrainOptions = Partial<TrainOptions>;

/** Trains a new model as an earlier one was trained, but for `options`. Corrections add to the earlier ones. */
export function retrainModel(model: Model, options: RetrainOptions = {}): Promise<Model> {
  const { reader, scorer } = model.parts.inference;
  const { choices, train, valid, corrections } = unpackRecipe(model.parts.recipe);
  return trainModel({
    ...{ kb: reader.kb, kernels: scorer.kernels, candidateGenerator: reader.options.candidateGenerator },
    ...{ ...choices, train, valid, ...options },
    corrections: [...corrections, ...(options.corrections ?? [])],
  });
}

/**
 * A new model over changed facts, with its certificate computed again. New entities and values need no training.
 * A new predicate has no vector yet, so with one the model is trained again.
 */
export async function withFacts(
  model: Model,
  kb: KnowledgeBase,
  options: RetrainOptions = {},
): Promise<Model> {
  const { reader, scorer, adviser } = model.parts.inference;
  const { paths, candidateGenerator } = reader.options;
  if (kb.predicates.some(({ id }) => paths.indexOf([id]) === -1))
    return retrainModel(model, { ...options, kb });

  const { parts } = await openModel(model.toFiles(), {
    kernels: options.kernels ?? scorer.kernels,
    kb,
    candidateGenerator,
    openAdviser: adviser && (() => Promise.resolve(adviser)),
  });
  try {
    const trust = await certify(parts.inference, parts.trust, unpackRecipe(parts.recipe).certificate);
    return new Model({ ...parts, trust });
  } catch (error) {
    parts.inference.dispose();
    throw error;
  }
}
