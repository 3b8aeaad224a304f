import { enlarged } from './number-list.js';

const encoder = new TextEncoder();

/** Reusable room for text as UTF-8, so that a look-up allocates nothing. */
export class Utf8Buffer {
  bytes = new Uint8Array(1024);

  /** Writes the text at `start`, and returns where it ends. */
  write(text: string, start = 0): number {
    const room = start + text.length * 3;
    if (room > this.bytes.length) this.bytes = enlarged(this.bytes, room * 2);
    const { bytes } = this;
    for (let at = 0; at < text.length; at++) {
      const unit = text.charCodeAt(at);
      if (unit > 0x7f) return start + encoder.encodeInto(text, bytes.subarray(start)).written;
      bytes[start + at] = unit;
    }
    return start + text.length;
  }
}
