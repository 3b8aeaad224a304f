import type { Awaitable, CheckpointStore } from './checkpoint.js';
import type { OptimiserKernels, OptimiserSettings, TrainedParameter } from './optimiser.js';

export interface FitProgress {
  /** Counted from 1. */
  epoch: number;
  epochs: number;
  /** Examples seen, over all epochs. */
  done: number;
  total: number;
  /** The mean loss of this epoch so far. */
  loss: number;
  /** The latest validation score. */
  score?: number;
}

export interface FitOptions<Example> {
  kernels: OptimiserKernels;
  parameters: readonly TrainedParameter[];
  examples: readonly Example[];
  /** Adds the batch's summed gradients, and returns its summed loss. All its randomness comes from `seed`. */
  step: (batch: Example[], seed: number) => Awaitable<number>;
  /** Scores the model after each epoch. Higher is better. */
  validate?: () => Awaitable<number>;
  optimiser: OptimiserSettings;
  epochs: number;
  batchSize: number;
  seed: number;
  /** Stops once the score has not risen for this many epochs. */
  patience?: number;
  /** Called after each update, to bring the weights back within their bounds. */
  constrain?: () => void;
  /** Called after saved weights have replaced the current ones. */
  onWeightsChanged?: () => void;
  checkpoints?: CheckpointStore;
  /** Names the data and the model. A checkpoint with another fingerprint is ignored. */
  fingerprint?: string;
  /** The least time between checkpoints, so that short epochs are not slowed. The default is 5. */
  checkpointSeconds?: number;
  onProgress?: (progress: FitProgress) => void;
  signal?: AbortSignal;
}

export function checkOptions<Example>(options: FitOptions<Example>): void {
  const { examples, epochs, batchSize, patience = Infinity, optimiser } = options;
  if (examples.length === 0) throw new RangeError('There is nothing to train on. Give at least one example.');
  for (const [name, value] of Object.entries({ epochs, batchSize })) {
    if (!Number.isInteger(value) || value < 1) {
      throw new RangeError(`${name} must be a whole number of at least 1, but it is ${value}.`);
    }
  }
  for (const [name, value] of Object.entries({ patience, rate: optimiser.rate })) {
    if (!(value > 0)) throw new RangeError(`${name} must be above 0, but it is ${value}.`);
  }
}

/** The caller's fingerprint, with every option that changes the outcome. */
export function fingerprintOf<Example>(options: FitOptions<Example>): string {
  const { fingerprint, optimiser, epochs, batchSize, seed, patience } = options;
  return JSON.stringify({
    ...{ fingerprint, optimiser, epochs, batchSize, seed, patience },
    examples: options.examples.length,
    validated: options.validate !== undefined,
    shapes: options.parameters.map(({ name, rows, columns, rateFactor }) => [
      name,
      rows,
      columns,
      rateFactor,
    ]),
  });
}
