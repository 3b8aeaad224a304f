import type { Parameter } from '@kbqa/simd-kernels';

/** A named matrix. Every `Parameter` is one. */
export type Weights = Pick<Parameter, 'name' | 'rows' | 'columns' | 'values'> & { version?: number };

interface TensorHeader {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

const LENGTH_BYTES = 8;
const ALIGNMENT = 8;

const bytesOf = (values: Float32Array): Uint8Array =>
  new Uint8Array(values.buffer, values.byteOffset, values.byteLength);

/** Copies the weights into the safetensors layout: the header's length, a JSON header, then the numbers. */
export function packWeights(
  parameters: readonly Weights[],
  metadata?: Record<string, string>,
): Uint8Array<ArrayBuffer> {
  const tensors = new Map<string, TensorHeader>();
  let size = 0;
  for (const { name, rows, columns, values } of parameters) {
    if (tensors.has(name)) throw new Error(`Two parameters are named "${name}". Give each its own name.`);
    const end = size + values.byteLength;
    tensors.set(name, { dtype: 'F32', shape: [rows, columns], data_offsets: [size, end] });
    size = end;
  }

  const header = new TextEncoder().encode(
    JSON.stringify({ __metadata__: metadata, ...Object.fromEntries(tensors) }),
  );
  const headerLength = Math.ceil(header.length / ALIGNMENT) * ALIGNMENT;
  let offset = LENGTH_BYTES + headerLength;
  const bytes = new Uint8Array(offset + size);
  new DataView(bytes.buffer).setBigUint64(0, BigInt(headerLength), true);
  bytes.fill(' '.charCodeAt(0), LENGTH_BYTES, offset).set(header, LENGTH_BYTES);
  for (const { values } of parameters) {
    bytes.set(bytesOf(values), offset);
    offset += values.byteLength;
  }
  return bytes;
}

/** Fills each parameter from the tensor of its name. If one does not fit, it throws and fills none. */
export function unpackWeights(bytes: Uint8Array, parameters: readonly Weights[]): void {
  const { tensors, data } = parse(bytes);
  const sources = parameters.map(({ name, rows, columns }) => {
    const tensor = tensorOf(tensors, name);
    const saved = `${tensor.shape.join('×')} ${tensor.dtype}`;
    const needed = `${rows}×${columns} F32`;
    if (saved !== needed) throw new Error(`The saved "${name}" is ${saved}, but the model needs ${needed}.`);
    const source = data.subarray(...tensor.data_offsets);
    if (source.length !== 4 * rows * columns) throw new Error(`The saved weights end inside "${name}".`);
    return source;
  });
  parameters.forEach((parameter, position) => overwrite(parameter, sources[position]));
}

/** One tensor's numbers where they lie, for a table that is too large to hold twice. Leave the bytes unchanged. */
export function viewWeights(bytes: Uint8Array, name: string): Float32Array {
  const { tensors, data } = parse(bytes);
  const source = data.subarray(...tensorOf(tensors, name).data_offsets);
  const { buffer, byteOffset, length } = source.byteOffset % 4 === 0 ? source : new Uint8Array(source);
  return new Float32Array(buffer, byteOffset, length >> 2);
}

function tensorOf(tensors: ReadonlyMap<string, TensorHeader>, name: string): TensorHeader {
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

/** The metadata that was given to `packWeights`. */
export const readMetadata = (bytes: Uint8Array): Record<string, string> => parse(bytes).metadata;

function parse(bytes: Uint8Array) {
  try {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    const start = LENGTH_BYTES + Number(view.getBigUint64(0, true));
    const header = new TextDecoder().decode(bytes.subarray(LENGTH_BYTES, start));
    const { __metadata__: metadata = {}, ...tensors } = JSON.parse(header) as Record<string, unknown>;
    return {
      metadata: metadata as Record<string, string>,
      tensors: new Map(Object.entries(tensors as Record<string, TensorHeader>)),
      data: bytes.subarray(start),
    };
  } catch (cause) {
    throw new Error('The saved weights are damaged, or are not in the safetensors layout.', { cause });
  }
}
