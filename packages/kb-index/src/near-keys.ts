import { groupBy, type Groups } from './groups.js';
import { EMPTY_HASH, extendHash, mix } from './hash.js';
import { enlarged, NONE } from './number-list.js';
import type { StringPool } from './string-pool.js';

/**
 * One edit falls within one third of a key, so each key is filed three times, with one third left out.
 * Neighbouring thirds share a character, or a swap could fall across two.
 */
export interface NearTables extends Groups {
  /** Beside each item, so that a crowded bucket is sifted without reading its keys. */
  signatures: Int32Array;
}

const PARTS = 3;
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

  /** The bucket of the keys of `keyLength` characters that are the same as this one outside one part. */
  bucket(part: number, keyLength: number, bucketCount: number): number {
    const before = Math.floor((part * (keyLength - 1)) / PARTS);
    const after = keyLength - 1 - Math.floor(((part + 1) * (keyLength - 1)) / PARTS);
    // The seed sets only bits that no code point has.
    const seed = EMPTY_HASH ^ ((keyLength * PARTS + part) << 21);
    const start = extendHash(seed, this.codes, 0, before);
    const hash = extendHash(start, this.codes, this.length - after, this.length);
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

// A near key is one character shorter than the query, as long, or one longer.
const PROBES = 3 * PARTS;
const [probeBuckets, probeStarts, probeEnds] = [0, 1, 2].map(() => new Uint32Array(PROBES));

export function buildNearTables(keys: StringPool): NearTables {
  const bucketCount = keys.size + 1;
  const buckets = new Uint32Array(keys.size * PARTS).fill(NONE);
  const signatures = new Int32Array(keys.size);
  for (let key = 0; key < keys.size; key++) {
    stored.read(keys.text(key));
    if (stored.length < SHORTEST_QUERY - 1) continue;
    signatures[key] = stored.signature;
    for (let part = 0; part < PARTS; part++) {
      buckets[key * PARTS + part] = stored.bucket(part, stored.length, bucketCount);
    }
  }
  const { starts, items } = groupBy(buckets, bucketCount);
  const itemSignatures = new Int32Array(items.length);
  for (let row = 0; row < items.length; row++) {
    items[row] = Math.floor(items[row] / PARTS);
    itemSignatures[row] = signatures[items[row]];
  }
  return { starts, items, signatures: itemSignatures };
}

/** The keys exactly one insertion, deletion, replacement or swap of neighbours away from `text`. */
export function nearKeys(
  text: string,
  keys: StringPool,
  { starts, items, signatures }: NearTables,
): number[] {
  const found: number[] = [];
  query.read(text);
  const { length, signature } = query;
  if (length < SHORTEST_QUERY) return found;

  for (let probe = 0; probe < PROBES; probe++) {
    probeBuckets[probe] = query.bucket(
      probe % PARTS,
      length - 1 + Math.floor(probe / PARTS),
      starts.length - 1,
    );
  }
  // In a loop of their own, these reads wait for memory together and not in turn.
  for (let probe = 0; probe < PROBES; probe++) {
    probeStarts[probe] = starts[probeBuckets[probe]];
    probeEnds[probe] = starts[probeBuckets[probe] + 1];
  }
  for (let probe = 0; probe < PROBES; probe++) {
    for (let row = probeStarts[probe], end = probeEnds[probe]; row < end; row++) {
      if (hasOverTwoBits(signatures[row] ^ signature) || found.includes(items[row])) continue;
      stored.read(keys.text(items[row]));
      if (query.isOneEditFrom(stored)) found.push(items[row]);
    }
  }
  return found;
}

function hasOverTwoBits(bits: number): boolean {
  const allButLowest = bits & (bits - 1);
  return (allButLowest & (allButLowest - 1)) !== 0;
}
