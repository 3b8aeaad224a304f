import { InputError } from '@kbqa/kb-index';
import { closeSync, openSync, readSync, statSync } from 'node:fs';

export interface Weights {
  shape: number[];
  values: Float32Array;
}

interface Entry {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

const LENGTH_BYTES = 8;
const LONGEST_HEADER = 100_000_000;

const DECODERS: Partial<Record<string, (bytes: ArrayBuffer) => Float32Array>> = {
  F32: (bytes) => new Float32Array(bytes),
  F16: (bytes) => new Float32Array(new Uint16Array(bytes)).map(fromHalf),
  BF16: (bytes) => new Float32Array(new Uint32Array(new Uint16Array(bytes)).map((bits) => bits << 16).buffer),
};

function fromHalf(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, bits & 1023];
  const size = (exponent === 0 ? fraction : (1024 + fraction) * (1 << (exponent - 1))) * 2 ** -24;
  return bits >> 15 ? -size : size;
}

/** Reads one tensor at a time, so that a checkpoint is never all in memory. */
export class Safetensors {
  private readonly entries = new Map<string, Entry & { file: string; start: number }>();

  constructor(files: readonly string[]) {
    for (const file of files)
      try {
        this.readHeader(file);
      } catch (cause) {
        throw new InputError(
          'The weights are cut short or damaged. Delete the file and get it again. A git clone needs Git LFS.',
          { file, cause },
        );
      }
  }

  get names(): string[] {
    return [...this.entries.keys()];
  }

  has(name: string): boolean {
    return this.entries.has(name);
  }

  read(name: string): Weights {
    const entry = this.entries.get(name);
    if (!entry) throw new InputError(`The weights have no "${name}".`);
    const { file, start, dtype, shape, data_offsets: offsets } = entry;
    const values = DECODERS[dtype]?.(readRange(file, start + offsets[0], offsets[1] - offsets[0]));
    if (!values) throw new InputError(`"${name}" is ${dtype}, but only F32, F16 and BF16 can be read.`);
    return { shape, values };
  }

  private readHeader(file: string): void {
    const length = Number(new DataView(readRange(file, 0, LENGTH_BYTES)).getBigUint64(0, true));
    if (length > LONGEST_HEADER) throw new Error('The file does not start with the length of a header.');
    const header = JSON.parse(new TextDecoder().decode(readRange(file, LENGTH_BYTES, length))) as Record<
      string,
      Entry
    >;
    const [start, { size }] = [LENGTH_BYTES + length, statSync(file)];
    for (const [name, entry] of Object.entries(header)) {
      if (name === '__metadata__') continue;
      if (start + entry.data_offsets[1] > size) throw new Error(`The file ends inside "${name}".`);
      this.entries.set(name, { ...entry, file, start });
    }
  }
}

function readRange(file: string, position: number, length: number): ArrayBuffer {
  const bytes = new Uint8Array(length);
  const descriptor = openSync(file, 'r');
  try {
    if (readSync(descriptor, bytes, { position }) < length) throw new Error(`${file} ends early.`);
    return bytes.buffer;
  } finally {
    closeSync(descriptor);
  }
}
