import type * as tf from '@tensorflow/tfjs-core';
import { withGradient } from './row-operations.js';

export function softmax(logits: ArrayLike<number>): number[] {
  const powers = Array.from(logits);
  const top = powers.reduce((best, logit) => Math.max(best, logit), -Infinity);
  let sum = 0;
  for (let place = 0; place < powers.length; place++) sum += powers[place] = Math.exp(powers[place] - top);
  return powers.map((power) => power / sum);
}

/** The sum over the rows of -log softmax(row)[target]. The columns in a row's `excluded` take no part. */
export function crossEntropy(
  logits: tf.Tensor2D,
  targets: readonly number[],
  excluded: readonly (readonly number[])[] = [],
): tf.Scalar {
  const [rows, width] = logits.shape;
  if (targets.length !== rows || targets.some((target) => target >>> 0 !== target || target >= width)) {
    throw new RangeError(`Give each of the ${rows} rows a target from 0 to ${width - 1}.`);
  }
  return withGradient(logits, [], (values) => {
    const slopes = values.slice();
    let loss = 0;
    targets.forEach((target, place) => {
      const row = slopes.subarray(place * width, (place + 1) * width);
      for (const column of excluded[place] ?? []) row[column] = -Infinity;
      const probabilities = softmax(row);
      loss -= Math.log(Math.max(probabilities[target], Number.MIN_VALUE));
      probabilities[target] -= 1;
      row.set(probabilities);
    });
    return { output: Float32Array.of(loss), backward: ([above]) => slopes.map((slope) => slope * above) };
  });
}
