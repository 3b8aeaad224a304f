import { FUSED_BACKENDS, fusedBiLstm } from '@kbqa/simd-kernels/tfjs';
import * as tf from '@tensorflow/tfjs-core';
import { initializers, layers, type Shape } from '@tensorflow/tfjs-layers';
import { checkKeep, fillMask, weightSamples, type Masks } from './dropout.js';
import { initialWeights } from './initial-weights.js';
import { plainBiLstm } from './plain-bilstm.js';
import { randomFor } from './random.js';

type LayerOptions = NonNullable<ConstructorParameters<typeof layers.Layer>[0]>;

export interface BayesianBiLstmOptions extends LayerOptions {
  units: number;
  /** The share of units that dropout keeps. The default is 0.8. */
  keep?: number;
  /** Adds an axis after the batch, with this many weight samples. Outside training they are always the same ones. */
  samples?: number;
  /** Gives the states at every step in place of the two final states. */
  returnSequences?: boolean;
  /** Decides the first weights and all masks. The default is a random one, which is saved with the layer. */
  seed?: number;
  /** `auto` uses the fused kernels on the cpu and wasm backends, and plain operations on the others. */
  implementation?: 'auto' | 'plain';
}

/** A BiLSTM between two dropout layers, whose masks are the same at every step and stay on at test. */
export class BayesianBiLstm extends layers.Layer {
  static readonly className = 'BayesianBiLstm';
  readonly units: number;
  readonly keep: number;
  readonly samples: number | undefined;
  readonly returnSequences: boolean;
  readonly seed: number;
  readonly implementation: 'auto' | 'plain';
  private trainingCalls = 0;
  private testCalls = 0;

  constructor(options: BayesianBiLstmOptions) {
    super(options);
    this.units = checkCount('units', options.units);
    this.keep = checkKeep(options.keep ?? 0.8);
    // A saved configuration holds null for an option that was not given.
    this.samples = options.samples == null ? undefined : checkCount('samples', options.samples);
    this.returnSequences = options.returnSequences ?? false;
    this.seed = options.seed ?? Math.floor(Math.random() * 2 ** 31);
    this.implementation = options.implementation ?? 'auto';
    this.supportsMasking = true;
    this.inputSpec = [{ ndim: 3 }];
  }

  override build(inputShape: Shape | Shape[]): void {
    const dimension = checkCount('The last axis of the input', onlyShape(inputShape)[2]);
    for (const { name, shape, values } of initialWeights(dimension, this.units, this.seed)) {
      const weight = this.addWeight(name, shape, 'float32', initializers.zeros());
      tf.tidy(() => void weight.write(tf.tensor(values, shape)));
    }
    this.inputSpec = [{ ndim: 3, axes: { 2: dimension } }];
    this.built = true;
  }

  override computeOutputShape(inputShape: Shape | Shape[]): Shape {
    const [batch, time] = onlyShape(inputShape);
    return [
      batch,
      ...(this.samples ? [this.samples] : []),
      ...(this.returnSequences ? [time] : []),
      2 * this.units,
    ];
  }

  /** Padding matters to later layers only while time is the second axis. */
  override computeMask(_inputs: tf.Tensor | tf.Tensor[], mask?: tf.Tensor | tf.Tensor[]): tf.Tensor {
    const passed = this.returnSequences && !this.samples ? [mask].flat()[0] : undefined;
    return (passed ?? null) as tf.Tensor;
  }

  override call(
    inputs: tf.Tensor | tf.Tensor[],
    options: { mask?: tf.Tensor; training?: boolean } = {},
  ): tf.Tensor {
    return tf.tidy(() => {
      const [x] = [inputs].flat() as tf.Tensor3D[];
      const [batch, time, dimension] = x.shape;
      const samples = this.samples ?? 1;
      const size = 2 * this.units;
      const { inputMasks, outputMasks } = options.training
        ? this.trainingMasks(batch * samples, dimension)
        : this.testMasks(dimension);
      const overTime = (masks: Float32Array, width: number) => tf.reshape(masks, [-1, samples, 1, width]);

      // Each sample of each sequence becomes a row of the batch.
      const dropped = tf.mul(tf.expandDims(x, 1), overTime(inputMasks, dimension));
      const fused = this.implementation === 'auto' && FUSED_BACKENDS.includes(tf.getBackend());
      const states = (fused ? fusedBiLstm : plainBiLstm)(
        tf.reshape(dropped, [batch * samples, time, dimension]),
        this.weights.map((weight) => weight.read()),
        { mask: options.mask ? repeated(options.mask, samples) : undefined, everyStep: this.returnSequences },
      );
      const outputs = tf.mul(tf.reshape(states, [batch, samples, -1, size]), overTime(outputMasks, size));
      return tf.reshape(outputs, this.computeOutputShape(x.shape) as number[]);
    });
  }

  override getConfig(): tf.serialization.ConfigDict {
    const { units, keep, samples, returnSequences, seed, implementation } = this;
    return {
      ...super.getConfig(),
      units,
      keep,
      ...(samples && { samples }),
      returnSequences,
      seed,
      implementation,
    };
  }

  private trainingMasks(rows: number, dimension: number): Masks {
    const random = randomFor(this.seed, 'training', this.trainingCalls++);
    return {
      inputMasks: fillMask(new Float32Array(rows * dimension), this.keep, random),
      outputMasks: fillMask(new Float32Array(rows * 2 * this.units), this.keep, random),
    };
  }

  /** With no sample axis, each call takes the next weight sample. */
  private testMasks(dimension: number): Masks {
    const { units, keep, seed, samples } = this;
    return weightSamples({ dimension, units, keep, seed }, samples ? 0 : this.testCalls++, samples ?? 1);
  }
}

tf.serialization.registerClass(BayesianBiLstm);

function checkCount(name: string, count: number | null): number {
  if (count !== null && Number.isInteger(count) && count > 0) return count;
  throw new RangeError(`${name} must be a whole number of at least 1, but it is ${count}.`);
}

function onlyShape(shapes: Shape | Shape[]): Shape {
  return Array.isArray(shapes[0]) ? shapes[0] : (shapes as Shape);
}

/** Repeats each row. It reads the values, since a mask made by other layers' operations may have no gradient. */
function repeated(mask: tf.Tensor, times: number): tf.Tensor {
  const [rows, time] = mask.shape;
  const detached = tf.tensor(Float32Array.from(mask.dataSync()), [rows, time]);
  return tf.reshape(tf.tile(detached, [1, times]), [rows * times, time]);
}
