import * as tf from '@tensorflow/tfjs-core';
import { Kernels } from './kernels.js';
import { biLstmGradients, biLstmOutputs, type PaddedBatch } from './padded-batch.js';

export interface BiLstmOptions {
  /** As [batch, time]: false marks padding, which may stand anywhere. */
  mask?: tf.Tensor;
  /** Gives [batch, time, 2·units], with zeros for padding, in place of the two final states. */
  everyStep?: boolean;
}

type Settings = Pick<PaddedBatch, 'mask' | 'everyStep'>;

/** The backends whose tensors are in main memory, and whose own operations are slower than the kernels. */
export const FUSED_BACKENDS: readonly string[] = ['cpu', 'wasm'];

const FORWARD = 'FusedBiLstm';
const BACKWARD = 'FusedBiLstmGrad';
const INPUTS = [
  'x',
  'forwardKernel',
  'forwardRecurrent',
  'forwardBias',
  'backwardKernel',
  'backwardRecurrent',
  'backwardBias',
];

/** Registers the fused passes with tfjs. Call it only to bring your own kernels, such as threaded ones. */
export function registerKernels(kernels = new Kernels()): void {
  const forward: tf.KernelFunc = ({ inputs, attrs }) => {
    const batch = batchOf(inputs, attrs);
    const rows = batch.shape.slice(0, batch.everyStep ? 2 : 1);
    return tf.tensor(biLstmOutputs(kernels, batch), [...rows, 2 * batch.units]);
  };
  const backward: tf.KernelFunc = ({ inputs, attrs }) =>
    biLstmGradients(kernels, batchOf(inputs, attrs), floatsOf(inputs.above)).map((gradient, index) =>
      tf.tensor(gradient, inputs[INPUTS[index]]?.shape),
    );
  for (const backendName of FUSED_BACKENDS) {
    for (const [kernelName, kernelFunc] of [[FORWARD, forward] as const, [BACKWARD, backward] as const]) {
      if (tf.getKernel(kernelName, backendName)) tf.unregisterKernel(kernelName, backendName);
      tf.registerKernel({ kernelName, backendName, kernelFunc });
    }
  }
  if (tf.getGradient(FORWARD)) return;
  tf.registerGradient({
    kernelName: FORWARD,
    inputsToSave: INPUTS,
    gradFunc(above, saved, attrs) {
      const gradients = tf
        .engine()
        .runKernel<tf.Tensor[]>(BACKWARD, { ...named(saved), above: above as tf.Tensor }, attrs);
      return named(gradients.map((gradient) => () => gradient));
    },
  });
}

/** A BiLSTM over `x`, which is [batch, time, dimension], with the six weights of a Keras `Bidirectional` LSTM. */
export function fusedBiLstm(
  x: tf.Tensor3D,
  weights: readonly tf.Tensor[],
  { mask, everyStep = false }: BiLstmOptions = {},
): tf.Tensor {
  if (x.rank !== 3 || weights.length !== 6) {
    throw new RangeError(
      `A BiLSTM takes a tensor of rank 3 and 6 weights, not rank ${x.shape.length} and ${weights.length}.`,
    );
  }
  if (!tf.getKernel(FORWARD, FUSED_BACKENDS[0])) registerKernels();
  // The mask goes as a setting, since it has no gradient.
  const settings: Settings = { mask: mask?.dataSync(), everyStep };
  return tf.engine().runKernel<tf.Tensor>(FORWARD, named([x, ...weights]), settings);
}

function named<T>(values: readonly T[]): Record<string, T> {
  return Object.fromEntries(INPUTS.map((name, index) => [name, values[index]]));
}

function floatsOf(tensor: tf.TensorInfo | undefined): Float32Array {
  return (tensor as tf.Tensor).dataSync<'float32'>();
}

function batchOf(tensors: tf.NamedTensorInfoMap, attrs: tf.NamedAttrMap | undefined): PaddedBatch {
  const [inputs, ...weights] = INPUTS.map((name) => floatsOf(tensors[name]));
  const { shape } = tensors.x as tf.Tensor3D;
  return {
    ...(attrs as Settings),
    inputs,
    weights,
    shape,
    units: (tensors.forwardRecurrent as tf.Tensor).shape[0],
  };
}
