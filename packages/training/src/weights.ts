import type { Parameter } from '@kbqa/simd-kernels';
import { bytesOf, floatsOf, packTensors, readTensors, type StoredTensor } from './safetensors.js';

/** A named matrix. Every `Parameter` is one. */
export type Weights = Pick<Parameter, 'name' | 'rows' | 'columns' | 'values'> & { version?: number };

/** Copies the weights into the safetensors layout. */
export function packWeights(
  parameters: readonly Weights[],
  metadata?: Record<string, string>,
): Uint8Array<ArrayBuffer> {
  const tensors = new Map<string, StoredTensor>();
  for (const { name, rows, columns, values } of parameters) {
    if (tensors.has(name)) throw new Error(`Two parameters are named "${name}". Give each its own name.`);
    tensors.set(name, { dtype: 'F32', shape: [rows, columns], bytes: bytesOf(values) });
  }
  return packTensors(tensors, metadata);
}

/** Fills each parameter from the tensor of its name. If one does not fit, it throws and fills none. */
export function unpackWeights(bytes: Uint8Array, parameters: readonly Weights[]): void {
  const tensors = readTensors(bytes);
  const sources = parameters.map(({ name, rows, columns }) => {
    const tensor = tensorOf(tensors, name);
    const saved = `${tensor.shape.join('×')} ${tensor.dtype}`;
    const needed = `${rows}×${columns} F32`;
    if (saved !== needed) throw new Error(`The saved "${name}" is ${saved}, but the model needs ${needed}.`);
    if (tensor.bytes.length !== 4 * rows * columns)
      throw new Error(`The saved weights end inside "${name}".`);
    return tensor.bytes;
  });
  parameters.forEach((parameter, position) => overwrite(parameter, sources[position]));
}

/** One tensor's numbers where they lie, for a table that is too large to hold twice. Leave the bytes unchanged. */
export const viewWeights = (bytes: Uint8Array, name: string): Float32Array =>
  floatsOf(tensorOf(readTensors(bytes), name));

function tensorOf(tensors: ReadonlyMap<string, StoredTensor>, name: string): StoredTensor {
  const tensor = tensors.get(name);
  if (!tensor) throw new Error(`The saved weights have no "${name}". They belong to another model.`);
  return tensor;
}

export function copyWeights(from: readonly Weights[], to: readonly Weights[]): void {
  from.forEach(({ values }, position) => overwrite(to[position], bytesOf(values)));
}

function overwrite(weights: Weights, bytes: Uint8Array): void {
  bytesOf(weights.values).set(bytes);
  // The kernels keep what they derive from a parameter until its version changes.
  if (weights.version !== undefined) weights.version++;
}
