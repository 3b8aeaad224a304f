import { enlarged } from './number-list.js';

const encoder = new TextEncoder();

/** Reusable room for text as UTF-8, so that a look-up needs no array of its own. */
export class Utf8Buffer {
  bytes = new Uint8Array(1024);

  /** Writes the text at `start`, and returns where it ends. */
  write(text: string, start = 0): number {
    const room = start + text.length * 3;
    if (room > this.bytes.length) this.bytes = enlarged(this.bytes, room * 2);
    const target = start === 0 ? this.bytes : this.bytes.subarray(start);
    return start + encoder.encodeInto(text, target).written;
  }
}
