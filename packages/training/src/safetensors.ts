/** A tensor as a safetensors file holds it. */
export interface StoredTensor {
  /** Such as 'F32', 'BF16' or 'I64'. */
  dtype: string;
  shape: readonly number[];
  bytes: Uint8Array;
}

interface TensorHeader extends Omit<StoredTensor, 'bytes'> {
  data_offsets: [number, number];
}

const LENGTH_BYTES = 8;
const ALIGNMENT = 8;

export const bytesOf = (values: Float32Array): Uint8Array =>
  new Uint8Array(values.buffer, values.byteOffset, values.byteLength);

/** Writes the safetensors layout: the header's length, a JSON header, then the numbers. */
export function packTensors(
  tensors: ReadonlyMap<string, StoredTensor>,
  metadata?: Record<string, string>,
): Uint8Array<ArrayBuffer> {
  let size = 0;
  const headers = [...tensors].map(([name, { dtype, shape, bytes }]): [string, TensorHeader] => [
    name,
    { dtype, shape, data_offsets: [size, (size += bytes.length)] },
  ]);
  const header = new TextEncoder().encode(
    JSON.stringify({ __metadata__: metadata, ...Object.fromEntries(headers) }),
  );
  const headerLength = Math.ceil(header.length / ALIGNMENT) * ALIGNMENT;
  let offset = LENGTH_BYTES + headerLength;
  const packed = new Uint8Array(offset + size);
  new DataView(packed.buffer).setBigUint64(0, BigInt(headerLength), true);
  packed.fill(' '.charCodeAt(0), LENGTH_BYTES, offset).set(header, LENGTH_BYTES);
  for (const { bytes } of tensors.values()) {
    packed.set(bytes, offset);
    offset += bytes.length;
  }
  return packed;
}

/** The tensors by name, as views of the file's bytes. */
export const readTensors = (bytes: Uint8Array): Map<string, StoredTensor> => parse(bytes).tensors;

/** The metadata that the file was packed with. */
export const readMetadata = (bytes: Uint8Array): Record<string, string> => parse(bytes).metadata;

/** The numbers of an F32 tensor where they lie, or those of an F16 or BF16 tensor widened. */
export function floatsOf({ dtype, bytes }: StoredTensor): Float32Array {
  const { buffer, byteOffset, length } = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  if (dtype === 'F32') return new Float32Array(buffer, byteOffset, length >> 2);
  if (dtype !== 'F16' && dtype !== 'BF16') {
    throw new Error(`Weights of type ${dtype} cannot be read. Save them as F32, F16 or BF16.`);
  }
  const halves = new Uint16Array(buffer, byteOffset, length >> 1);
  if (dtype === 'BF16') return new Float32Array(new Uint32Array(halves).map((half) => half << 16).buffer);
  return new Float32Array(halves).map(widenHalf);
}

/** 2 to the power of each exponent of an F16, for a significand that is read as a whole number. */
const HALF_SCALES = Array.from({ length: 31 }, (_, exponent) => 2 ** (Math.max(exponent, 1) - 25));

function widenHalf(bits: number): number {
  const sign = bits >> 15 ? -1 : 1;
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? 1024 + fraction : fraction) * HALF_SCALES[exponent];
}

function parse(bytes: Uint8Array) {
  try {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    const start = LENGTH_BYTES + Number(view.getBigUint64(0, true));
    const header = new TextDecoder().decode(bytes.subarray(LENGTH_BYTES, start));
    const { __metadata__: metadata = {}, ...headers } = JSON.parse(header) as Record<string, unknown>;
    const data = bytes.subarray(start);
    const tensors = Object.entries(headers as Record<string, TensorHeader>).map(
      ([name, { dtype, shape, data_offsets }]): [string, StoredTensor] => [
        name,
        { dtype, shape, bytes: data.subarray(...data_offsets) },
      ],
    );
    return { metadata: metadata as Record<string, string>, tensors: new Map(tensors) };
  } catch (cause) {
    throw new Error('The saved weights are damaged, or are not in the safetensors layout.', { cause });
  }
}
