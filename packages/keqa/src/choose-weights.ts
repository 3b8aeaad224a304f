import { hiddenLoss, jointLoss, type BatchQuestion } from '@kbqa/joint-scorer';
import type { Kernels } from '@kbqa/simd-kernels';
import { fit } from '@kbqa/training';
import { scoresOf, TERMS, type DistanceWeights, type Term } from './joint-distance.js';

/** A held-out question, measured with dropout off. */
export interface Trial extends BatchQuestion {
  /** As [cell, term]. */
  terms: Float32Array;
  /** What is added to each cell's score. */
  priors: readonly number[];
}

export interface WeightOptions {
  kernels: Kernels;
  start: DistanceWeights;
  /** The terms that may have a weight. The default is all five. */
  terms?: readonly Term[];
  /** The weight of the loss with the right path hidden, which shows how far "none of these" lies. */
  hiding?: number;
  signal?: AbortSignal;
}

export const scoreTrial = ({ terms, priors }: Trial, weights: DistanceWeights): number[] =>
  scoresOf(terms, weights).map((score, cell) => score + priors[cell]);

const UPDATES = 1500;
const BATCH_SIZE = 64;
const NAMES = [...TERMS, 'reach'] as const;

/** The weights, none below zero, under which the right facts of the trials are likeliest. */
export async function chooseWeights(
  trials: readonly Trial[],
  options: WeightOptions,
): Promise<DistanceWeights> {
  const { kernels, start, terms = TERMS, hiding = 0, signal } = options;
  const parameter = kernels.parameter('distance weights', 1, NAMES.length);
  const { values, gradient } = parameter;
  const constrain = (): void =>
    TERMS.forEach((term, at) => (values[at] = terms.includes(term) ? Math.max(0, values[at]) : 0));
  const current = () => Object.fromEntries(NAMES.map((name, at) => [name, values[at]])) as DistanceWeights;
  values.set(NAMES.map((name) => start[name]));
  constrain();
  try {
    await fit({
      ...{ kernels, signal, constrain },
      parameters: [parameter],
      examples: trials,
      optimiser: { kind: 'adam', rate: 0.1, finalRate: 0.01 },
      epochs: Math.ceil(UPDATES / Math.ceil(trials.length / BATCH_SIZE)),
      batchSize: BATCH_SIZE,
      seed: 1,
      step(batch) {
        const weights = current();
        return batch.reduce((sum, trial) => sum + addGradient(trial, weights, hiding, gradient), 0);
      },
    });
    return current();
  } finally {
    kernels.release(parameter);
  }
}

function addGradient(trial: Trial, weights: DistanceWeights, hiding: number, gradient: Float32Array): number {
  const { terms, cells, right } = trial;
  const scores = scoreTrial(trial, weights);
  const [shown, hidden] = [jointLoss(scores, right, true), hiddenLoss(scores, cells, right)];
  const share = right.length > 0 ? hiding : 0;
  scores.forEach((_, cell) => {
    const slope = shown.gradient[cell] + share * hidden.gradient[cell];
    TERMS.forEach((_, term) => (gradient[term] -= slope * terms[cell * TERMS.length + term]));
    gradient[TERMS.length] += slope;
  });
  return shown.loss + share * hidden.loss;
}
