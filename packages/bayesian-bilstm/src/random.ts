import { uniformFloat32 } from 'pure-rand/distribution/uniformFloat32';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';

/** Gives numbers from 0 up to 1. */
export type Random = () => number;

/** A stream of its own for each key, such as a seed with a purpose and a sample's number. */
export function randomFor(...key: (string | number)[]): Random {
  const text = key.join(' ');
  // Seeds that differ a little give alike first numbers, so the key is hashed into the whole state.
  const state = [1, 2, 3, 4].map((hash) => {
    for (let at = 0; at <= text.length + 1; at++) {
      hash = Math.imul(hash ^ text.charCodeAt(at), 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    return hash;
  });
  const generator = xoroshiro128plusFromState(state);
  return () => uniformFloat32(generator);
}

/** Glorot and Bengio's uniform initialisation, for a matrix of these sides. */
export function fillXavier(values: Float32Array, rows: number, columns: number, random: Random): void {
  const limit = Math.sqrt(6 / (rows + columns));
  for (let at = 0; at < values.length; at++) values[at] = (2 * random() - 1) * limit;
}

export function fillNormal(values: Float32Array, deviation: number, random: Random): void {
  for (let at = 0; at < values.length; at++) {
    values[at] = deviation * Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  }
}
