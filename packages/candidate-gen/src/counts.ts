// Signed from the start: with the unsigned constant, Node 20's optimised code gave some texts other keys.
const FNV_OFFSET = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;

export function hashText(text: string): number {
  let hash = FNV_OFFSET;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), FNV_PRIME);
  return hash;
}

/** One well-spread key from two. It is never 0, which marks an empty slot. */
export function pairKey(a: number, b: number): number {
  let key = (Math.imul(a ^ (a >>> 16), 0x85ebca6b) + b) | 0;
  key = Math.imul(key ^ (key >>> 13), 0xc2b2ae35);
  key ^= key >>> 16;
  return key === 0 ? 1 : key;
}

/**
 * Counts by 32-bit key, in one array that opens without parsing.
 * Two things in four billion share a key, which statistics can bear.
 */
export class Counts {
  private used = 0;

  /** Each slot is a key and its count. */
  constructor(private slots: Int32Array = new Int32Array(2048)) {
    for (let at = 0; at < slots.length; at += 2) if (slots[at] !== 0) this.used++;
  }

  get(key: number): number {
    return this.slots[this.find(key) + 1];
  }

  /** Adds to a count, and gives the new one. */
  add(key: number, amount: number): number {
    let at = this.find(key);
    if (this.slots[at] === 0) {
      if (++this.used * 3 > this.slots.length) {
        this.grow();
        at = this.find(key);
      }
      this.slots[at] = key;
    }
    return (this.slots[at + 1] += amount);
  }

  toBytes(): Uint8Array {
    return new Uint8Array(this.slots.slice().buffer);
  }

  static fromBytes(bytes: Uint8Array): Counts {
    return new Counts(new Int32Array(new Uint8Array(bytes).buffer));
  }

  private find(key: number): number {
    const { slots } = this;
    const mask = slots.length - 2;
    let at = (key << 1) & mask;
    while (slots[at] !== key && slots[at] !== 0) at = (at + 2) & mask;
    return at;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 2);
    for (let from = 0; from < old.length; from += 2) {
      if (old[from] === 0) continue;
      const to = this.find(old[from]);
      this.slots[to] = old[from];
      this.slots[to + 1] = old[from + 1];
    }
  }
}
