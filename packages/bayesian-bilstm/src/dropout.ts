import { randomFor, type Random } from './random.js';

/** The masks of one or more weight samples, as [sample, dimension] and [sample, 2·units]. */
export interface Masks {
  inputMasks: Float32Array;
  outputMasks: Float32Array;
}

export interface Dropout {
  dimension: number;
  units: number;
  keep: number;
  seed: number;
}

export function checkKeep(keep: number): number {
  if (keep > 0 && keep <= 1) return keep;
  throw new RangeError(
    `keep is the share of units that dropout keeps, above 0 and up to 1, but it is ${keep}.`,
  );
}

/** Kept units are scaled up, so that a mask's mean is 1. */
export function fillMask(mask: Float32Array, keep: number, random: Random): Float32Array {
  for (let at = 0; at < mask.length; at++) mask[at] = random() < keep ? 1 / keep : 0;
  return mask;
}

/** Weight sample i is a pair of masks that depends on the seed and on i alone (equation 5). */
export function weightSamples(
  { dimension, units, keep, seed }: Dropout,
  from: number,
  samples: number,
): Masks {
  const inputMasks = new Float32Array(samples * dimension);
  const outputMasks = new Float32Array(samples * 2 * units);
  for (let sample = 0; sample < samples; sample++) {
    const random = randomFor(seed, 'sample', from + sample);
    fillMask(inputMasks.subarray(sample * dimension, (sample + 1) * dimension), keep, random);
    fillMask(outputMasks.subarray(sample * 2 * units, (sample + 1) * 2 * units), keep, random);
  }
  return { inputMasks, outputMasks };
}
