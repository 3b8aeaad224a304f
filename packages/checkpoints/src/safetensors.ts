import { InputError } from '@kbqa/kb-index';
import { floatsOf } from '@kbqa/training';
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
    const bytes = new Uint8Array(readRange(file, start + offsets[0], offsets[1] - offsets[0]));
    try {
      return { shape, values: floatsOf({ dtype, shape, bytes }) };
    } catch (cause) {
      throw new InputError((cause as Error).message, { cause });
    }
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
