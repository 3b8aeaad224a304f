import { checkRate } from './checks.js';
import { crossingPoint } from './search.js';

export interface Interval {
  low: number;
  high: number;
}

/** The exact chance of at most `successes` in `trials`. */
export function binomialCdf(successes: number, trials: number, rate: number): number {
  if (successes < 0) return 0;
  if (successes >= trials) return 1;
  // Terms are summed away from the mean, where they shrink; past the mean, that is the other tail.
  return successes <= trials * rate
    ? lowerTail(successes, trials, rate)
    : 1 - lowerTail(trials - successes - 1, trials, 1 - rate);
}

/** The Clopper-Pearson interval for a share. Unlike a bootstrap, it holds at none and at all. */
export function binomialInterval(successes: number, trials: number, level = 0.95): Interval {
  checkRate('level', level);
  const upperBound = (count: number): number =>
    crossingPoint(0, 1, (rate) => binomialCdf(count, trials, rate) <= (1 - level) / 2);
  return { low: 1 - upperBound(trials - successes), high: upperBound(successes) };
}

function lowerTail(successes: number, trials: number, rate: number): number {
  const failures = trials - successes;
  const logChoices = logFactorial(trials) - logFactorial(successes) - logFactorial(failures);
  let term = Math.exp(logChoices + successes * Math.log(rate) + failures * Math.log1p(-rate));
  let sum = term;
  for (let count = successes; count > 0 && term > sum * Number.EPSILON; count--) {
    term *= (count * (1 - rate)) / ((trials - count + 1) * rate);
    sum += term;
  }
  return sum;
}

function logFactorial(n: number): number {
  if (n < 32) return n < 2 ? 0 : Math.log(n) + logFactorial(n - 1);
  // From here on, Stirling's series is exact to the last digit.
  const series = 1 / (12 * n) - 1 / (360 * n ** 3) + 1 / (1260 * n ** 5) - 1 / (1680 * n ** 7);
  return n * Math.log(n) - n + Math.log(2 * Math.PI * n) / 2 + series;
}
