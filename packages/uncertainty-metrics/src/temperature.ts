import { checkClasses, checkVersion } from './checks.js';
import { crossingPoint } from './search.js';

export interface TemperatureScaling {
  version: number;
  temperature: number;
}

/** The temperature stays between e⁻¹⁰ and e¹⁰, since rows that are all right would drive it to zero. */
const LOG_LIMIT = 10;

/** The one divisor of the logits that makes the right classes likeliest (Guo et al. 2017). */
export function fitTemperature(
  logits: readonly ArrayLike<number>[],
  classes: ArrayLike<number>,
): TemperatureScaling {
  checkClasses(logits, classes);
  if (logits.length === 0) throw new RangeError('There are no rows to fit a temperature on.');
  // The log loss is convex in 1 / temperature, and least where the expected logit equals the right one on average.
  const isWarmEnough = (logTemperature: number): boolean => {
    let excess = 0;
    logits.forEach((row, index) => {
      softmax(row, Math.exp(logTemperature)).forEach((probability, position) => {
        if (probability > 0) excess += probability * (row[position] - row[classes[index]]);
      });
    });
    return excess <= 0;
  };
  return { version: 1, temperature: Math.exp(crossingPoint(-LOG_LIMIT, LOG_LIMIT, isWarmEnough)) };
}

/** The calibrated probability of each class. Their order is that of the logits. */
export function applyTemperature(scaling: TemperatureScaling, logits: ArrayLike<number>): number[] {
  checkVersion(scaling);
  return softmax(logits, scaling.temperature);
}

function softmax(logits: ArrayLike<number>, temperature: number): number[] {
  const values = Array.from(logits);
  const highest = values.reduce((a, b) => Math.max(a, b), -Infinity);
  const weights = values.map((logit) => Math.exp((logit - highest) / temperature));
  const total = weights.reduce((a, b) => a + b, 0);
  return weights.map((weight) => weight / total);
}
