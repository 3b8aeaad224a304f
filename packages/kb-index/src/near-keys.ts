import { groupBy, type Groups } from './groups.js';
import { EMPTY_HASH, extendHash, mix } from './hash.js';
import { enlarged, NONE } from './number-list.js';
import type { StringPool } from './string-pool.js';

/**
 * One edit leaves a key's first half or its last half as it was, so each key is filed under both. The
 * middle character belongs to neither, since a swap there would touch the two.
 */
export interface HalfKeyTables extends Groups {
  /** Beside each item, so that a crowded bucket is sifted without reading its keys. */
  signatures: Int32Array;
}

const SHORTEST_QUERY = 5;

/** A key's code points, in reusable room. */
class Characters {
  codes = new Uint32Array(64);
  length = 0;
  /** Which characters occur an odd number of times. One edit flips two bits at most. */
  signature = 0;

  read(key: string): void {
    if (key.length > this.codes.length) this.codes = enlarged(this.codes, key.length);
    const { codes } = this;
    let length = 0;
    let signature = 0;
    for (let at = 0; at < key.length; at++) {
      const code = key.codePointAt(at)!;
      if (code > 0xffff) at++;
      codes[length++] = code;
      signature ^= 1 << (code & 31);
    }
    this.length = length;
    this.signature = signature;
  }

  /** The bucket of the keys of `keyLength` characters that share this one's first (0) or last (1) half. */
  bucket(half: number, keyLength: number, bucketCount: number): number {
    const middle = keyLength >> 1;
    const seed = EMPTY_HASH ^ ((keyLength * 2 + half) << 21);
    const hash =
      half === 0
        ? extendHash(seed, this.codes, 0, middle)
        : extendHash(seed, this.codes, this.length - (keyLength - middle - 1), this.length);
    return (mix(hash) >>> 1) % bucketCount;
  }

  isOneEditFrom(other: Characters): boolean {
    const [mine, theirs] = [this.codes, other.codes];
    let [start, myEnd, theirEnd] = [0, this.length, other.length];
    while (start < myEnd && start < theirEnd && mine[start] === theirs[start]) start++;
    while (myEnd > start && theirEnd > start && mine[myEnd - 1] === theirs[theirEnd - 1]) {
      myEnd--;
      theirEnd--;
    }
    if (Math.max(myEnd, theirEnd) === start + 1) return true;
    const twoDiffer = myEnd === start + 2 && theirEnd === start + 2;
    return twoDiffer && mine[start] === theirs[start + 1] && mine[start + 1] === theirs[start];
  }
}

const query = new Characters();
const stored = new Characters();

export function buildHalfKeys(keys: StringPool): HalfKeyTables {
  const bucketCount = keys.size + 1;
  const buckets = new Uint32Array(keys.size * 2).fill(NONE);
  const signatures = new Int32Array(keys.size);
  for (let key = 0; key < keys.size; key++) {
    stored.read(keys.text(key));
    if (stored.length < SHORTEST_QUERY - 1) continue;
    signatures[key] = stored.signature;
    for (let half = 0; half < 2; half++)
      buckets[key * 2 + half] = stored.bucket(half, stored.length, bucketCount);
  }
  const { starts, items } = groupBy(buckets, bucketCount);
  const itemSignatures = new Int32Array(items.length);
  for (let row = 0; row < items.length; row++) {
    items[row] >>>= 1;
    itemSignatures[row] = signatures[items[row]];
  }
  return { starts, items, signatures: itemSignatures };
}

/** The keys exactly one insertion, deletion, replacement or swap of neighbours away from `text`. */
export function nearKeys(
  text: string,
  keys: StringPool,
  { starts, items, signatures }: HalfKeyTables,
): number[] {
  const found: number[] = [];
  query.read(text);
  const { length, signature } = query;
  if (length < SHORTEST_QUERY) return found;
  for (let keyLength = length - 1; keyLength <= length + 1; keyLength++) {
    for (let half = 0; half < 2; half++) {
      const bucket = query.bucket(half, keyLength, starts.length - 1);
      for (let row = starts[bucket], end = starts[bucket + 1]; row < end; row++) {
        let flipped = signatures[row] ^ signature;
        flipped &= flipped - 1;
        if ((flipped & (flipped - 1)) !== 0 || found.includes(items[row])) continue;
        stored.read(keys.text(items[row]));
        if (query.isOneEditFrom(stored)) found.push(items[row]);
      }
    }
  }
  return found;
}
