import { createRandom, deriveSeed, fit, type FitOptions, type FitResult, type Random } from '@kbqa/training';
import * as tf from '@tensorflow/tfjs-core';
import type { Encoder } from './encoder.js';
import { FrozenStates } from './frozen-states.js';
import { Pass } from './pass.js';
import { inChunks } from './rows.js';
import { Recording, type RecordingOptions } from './recording.js';

type PassedOn = 'validate' | 'patience' | 'checkpoints' | 'fingerprint' | 'onProgress' | 'signal';

/** What every objective takes. */
export interface TrainOptions extends Pick<FitOptions<never>, PassedOn> {
  /** The default is 1. */
  epochs?: number;
  /** The default is 32. */
  batchSize?: number;
  /** AdamW's highest rate, which it reaches after `warmup` and lowers in a line from there. The default is 5e-5. */
  rate?: number;
  /** The same for weights that the checkpoint lacked, such as a new head. The default is 1e-3. */
  newRate?: number;
  /** A share of all steps. The default is 0.1. */
  warmup?: number;
  /** The default is 0. */
  weightDecay?: number;
  /** Freezes the embeddings and this many layers. What they give for each input is computed once. */
  frozenLayers?: number;
  /** Freezes more weights, by name. */
  frozen?: (name: string) => boolean;
  /** False turns dropout off. */
  dropout?: boolean;
  /** Activations past this are computed again in the backward pass, and not kept. The default is 1024. */
  activationMegabytes?: number;
  seed?: number;
}

export interface Objective<Example> {
  examples: readonly Example[];
  /** The sum of the examples' losses. Any randomness of its own comes from `random`. */
  loss: (batch: Example[], pass: Pass, random: Random) => tf.Scalar;
  /** Where each example's loss stands alone, `loss` can be given this many at a time, to hold less in memory. */
  microBatchSize?: number;
}

/** Trains the weights in use of one encoder, or of several that share their kernels, in place. */
export async function train<Example>(
  encoders: Encoder | readonly Encoder[],
  options: Objective<Example> & TrainOptions,
): Promise<FitResult> {
  const { loss, microBatchSize = Infinity, dropout = true, activationMegabytes = 1024 } = options;
  const {
    epochs = 1,
    batchSize = 32,
    seed = 0,
    rate = 5e-5,
    newRate = 1e-3,
    warmup = 0.1,
    weightDecay,
  } = options;
  if (!(newRate >= 0)) throw new RangeError(`newRate must be at least 0, but it is ${newRate}.`);
  const all = [encoders].flat();
  const { kernels } = all[0].device;
  if (all.some(({ device }) => device.kernels !== kernels)) {
    throw new RangeError(
      'Encoders that train together must share their kernels. Make the second with copy().',
    );
  }
  const weights = all.map((encoder) => trainedWeights(encoder, options));
  const trained = new Set(weights.flat());
  if (trained.size === 0) throw new RangeError('Every weight is frozen. Lower frozenLayers.');
  // A run that failed may have left gradients behind.
  for (const { gradient, touchedRows, columns } of trained) {
    if (!touchedRows) gradient.fill(0);
    touchedRows?.forEach((row) => gradient.fill(0, row * columns, (row + 1) * columns));
    touchedRows?.clear();
  }
  const shared = { trained, frozenStates: new FrozenStates(), room: activationMegabytes * 2 ** 20 };

  return fit({
    ...options,
    ...{ kernels, epochs, batchSize, seed },
    parameters: weights.flatMap((own, owner) =>
      own.map((weight) => ({
        ...weight,
        name: `${owner} ${weight.name}`,
        rateFactor: weight.isNew ? newRate / rate : 1,
      })),
    ),
    optimiser: { kind: 'adam', rate, warmup, weightDecay, finalRate: 0.01, clipNorm: 1 },
    step: (batch, stepSeed) =>
      inChunks(batch, microBatchSize, () => 1).reduce((sum, part, place) => {
        const random = createRandom(deriveSeed(stepSeed, 'loss', place));
        const seed = dropout ? deriveSeed(stepSeed, 'dropout', place) : undefined;
        return sum + backpropagate(all[0], (pass) => loss(part, pass, random), { ...shared, seed });
      }, 0),
  });
}

function trainedWeights({ weights, config }: Encoder, { frozenLayers, frozen }: TrainOptions) {
  const most = config.num_hidden_layers;
  if (
    frozenLayers !== undefined &&
    !(Number.isInteger(frozenLayers) && frozenLayers >= 0 && frozenLayers <= most)
  ) {
    throw new RangeError(`frozenLayers must be a whole number from 0 to ${most}, but it is ${frozenLayers}.`);
  }
  const depthOf = (name: string) =>
    name.startsWith('embeddings.') ? -1 : Number(/^encoder\.layer\.(\d+)\./.exec(name)?.[1] ?? Infinity);
  return weights.inUse.filter(({ name }) => depthOf(name) >= (frozenLayers ?? -1) && !frozen?.(name));
}

/** Adds the loss's gradient to each weight's `gradient`, and gives the loss. */
export function backpropagate(
  encoder: Encoder,
  loss: (pass: Pass) => tf.Scalar,
  options: Partial<RecordingOptions> = {},
): number {
  const {
    trained = new Set(encoder.weights.inUse),
    frozenStates = new FrozenStates(),
    room = Infinity,
  } = options;
  return encoder.device.run(() => {
    const recording = new Recording(tf.scalar(0), { trained, frozenStates, room, seed: options.seed });
    const forward = () => loss(new Pass(encoder, recording));
    try {
      return tf.engine().gradients(forward, [recording.anchor], undefined, true).value.dataSync()[0];
    } catch (error) {
      // tfjs keeps what it saved for the gradients when a loss throws.
      for (const { saved } of tf.engine().state.activeTape ?? []) tf.dispose(saved);
      throw error;
    } finally {
      recording.free();
    }
  });
}
