/** Stands for "no such number" in an array of unsigned numbers. It sorts after every real one. */
export const NONE = 0xffffffff;

/** A growing list of unsigned 32-bit numbers, kept off the JavaScript heap. */
export class NumberList {
  private items = new Uint32Array(64);
  length = 0;

  push(item: number): void {
    if (this.length === this.items.length) this.items = enlarged(this.items, this.length * 2);
    this.items[this.length++] = item;
  }

  /** The numbers so far, with no copy. */
  view(): Uint32Array {
    return this.items.subarray(0, this.length);
  }
}

export function enlarged<T extends Uint8Array | Uint16Array | Uint32Array>(array: T, length: number): T {
  const larger = new (array.constructor as new (length: number) => T)(length);
  larger.set(array);
  return larger;
}
