import { EMPTY_HASH, extendHash, mix } from './hash.js';
import { InputError } from './input-error.js';
import { enlarged } from './number-list.js';
import { Utf8Buffer } from './utf8-buffer.js';

export interface PoolTables {
  /** Every string, end to end, as UTF-8. */
  bytes: Uint8Array;
  starts: Uint32Array;
  tags: Uint16Array;
  /**
   * Open addressing. A slot's low bits hold a string's number plus one, and its spare high bits hold part
   * of the hash, so a miss seldom reads the strings.
   */
  slots: Int32Array;
}

const MAX_BYTES = 2 ** 31 - 1;
const MAX_LOAD = 0.6;
const ANY_TAG = -1;
/** Decoding costs more than a look-up, and the same few values, such as countries and types, keep coming up. */
const RECENT_TEXTS = 4096;

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const scratch = new Utf8Buffer();

/** Numbers distinct strings in order of arrival. The same text under another tag is another string. */
export class StringPool {
  size: number;
  private bytes: Uint8Array;
  private starts: Uint32Array;
  private tags: Uint16Array;
  private slots: Int32Array;
  private readonly recentIndexes = new Int32Array(RECENT_TEXTS).fill(-1);
  private readonly recentTexts = new Array<string>(RECENT_TEXTS).fill('');

  constructor(tables?: PoolTables) {
    this.size = tables?.tags.length ?? 0;
    this.bytes = tables?.bytes ?? new Uint8Array(256);
    this.starts = tables?.starts ?? new Uint32Array(17);
    this.tags = tables?.tags ?? new Uint16Array(16);
    this.slots = tables?.slots ?? new Int32Array(16);
  }

  text(index: number): string {
    const slot = index % RECENT_TEXTS;
    if (this.recentIndexes[slot] !== index) {
      this.recentTexts[slot] = decoder.decode(
        this.bytes.subarray(this.starts[index], this.starts[index + 1]),
      );
      this.recentIndexes[slot] = index;
    }
    return this.recentTexts[slot];
  }

  tag(index: number): number {
    return this.tags[index];
  }

  /** The number of a string. With no tag given, the earliest string with this text. */
  find(text: string, tag = ANY_TAG): number | undefined {
    const end = scratch.write(text);
    return this.findBytes(scratch.bytes, 0, end, extendHash(EMPTY_HASH, scratch.bytes, 0, end), tag);
  }

  /** As `find`, for a caller that already has the bytes and their hash. */
  findBytes(source: Uint8Array, start: number, end: number, hash: number, tag = ANY_TAG): number | undefined {
    const { slots } = this;
    const mask = slots.length - 1;
    const mixed = mix(hash);
    for (let slot = mixed & mask; slots[slot] !== 0; slot = (slot + 1) & mask) {
      if (((slots[slot] ^ mixed) & ~mask) !== 0) continue;
      const index = (slots[slot] & mask) - 1;
      if (this.equals(index, source, start, end) && (tag === ANY_TAG || this.tags[index] === tag))
        return index;
    }
    return undefined;
  }

  /** The number of a string, which is added if it is new. */
  intern(text: string, tag = 0): number {
    const length = scratch.write(text);
    const source = scratch.bytes;
    const hash = extendHash(EMPTY_HASH, source, 0, length);
    const known = this.findBytes(source, 0, length, hash, tag);
    if (known !== undefined) return known;

    const start = this.starts[this.size];
    this.makeRoom(start + length);
    const { bytes } = this;
    for (let at = 0; at < length; at++) bytes[start + at] = source[at];
    this.starts[this.size + 1] = start + length;
    this.tags[this.size] = tag;
    this.place(this.size, hash);
    return this.size++;
  }

  /** A copy with no spare room, which later additions leave alone. */
  toTables(): PoolTables {
    return {
      bytes: this.bytes.slice(0, this.starts[this.size]),
      starts: this.starts.slice(0, this.size + 1),
      tags: this.tags.slice(0, this.size),
      slots: this.slots.slice(),
    };
  }

  private equals(index: number, source: Uint8Array, start: number, end: number): boolean {
    const { bytes } = this;
    const shift = this.starts[index] - start;
    if (this.starts[index + 1] !== end + shift) return false;
    for (let at = start; at < end; at++) if (bytes[at + shift] !== source[at]) return false;
    return true;
  }

  private place(index: number, hash: number): void {
    const { slots } = this;
    const mask = slots.length - 1;
    const mixed = mix(hash);
    let slot = mixed & mask;
    while (slots[slot] !== 0) slot = (slot + 1) & mask;
    slots[slot] = (mixed & ~mask) | (index + 1);
  }

  private makeRoom(byteCount: number): void {
    if (byteCount > MAX_BYTES) {
      throw new InputError('An index holds up to 2 GB of distinct text. Keep these facts in a SPARQL store.');
    }
    if (byteCount > this.bytes.length) this.bytes = enlarged(this.bytes, Math.min(byteCount * 2, MAX_BYTES));
    if (this.size === this.tags.length) {
      this.tags = enlarged(this.tags, this.size * 2 + 1);
      this.starts = enlarged(this.starts, this.size * 2 + 2);
    }
    if (this.size < this.slots.length * MAX_LOAD) return;
    this.slots = new Int32Array(this.slots.length * 2);
    for (let index = 0; index < this.size; index++) {
      this.place(index, extendHash(EMPTY_HASH, this.bytes, this.starts[index], this.starts[index + 1]));
    }
  }
}
