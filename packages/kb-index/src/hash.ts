export const EMPTY_HASH = 0x811c9dc5 | 0;

/** FNV-1a. It goes on from an earlier hash, so a longer span costs only its new part. */
export function extendHash(
  hash: number,
  units: Uint8Array | Uint32Array,
  start: number,
  end: number,
): number {
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ units[at], 0x01000193);
  return hash;
}

/** Spreads a hash over all its bits, so that any of them can choose a slot. */
export function mix(hash: number): number {
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}
