import { binomialCdf } from './binomial.js';

/** A place where a fixed sequence of tests begins. */
export interface Start {
  /** How many outcomes its first threshold accepts. */
  size: number;
  /** Its part of the chance of a false certificate. */
  budget: number;
}

/** Where sequences start, as shares of the outcomes. */
const SHARES = [1 / 16, 1 / 4, 1 / 2];

/** A start that allows fewer errors than this fails by bad luck too often to be worth a part of the budget. */
const LEAST_ALLOWANCE = 2;

/** The least whole number from `from` that passes a test which, once passed, stays passed. */
export function firstPassing(from: number, passes: (count: number) => boolean): number {
  let low = from;
  let high = from;
  for (let stride = 1; !passes(high); stride *= 2) [low, high] = [high + 1, high + stride];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return high;
}

/** The fewest outcomes that certify a rate although they hold this many errors. */
export const sizeAllowing = (errors: number, maxError: number, budget: number): number =>
  firstPassing(errors + 1, (size) => binomialCdf(errors, size, maxError) <= budget);

/** The most errors that this many outcomes may hold, or -1 when they are too few even with none. */
const allowanceOf = (size: number, maxError: number, budget: number): number =>
  firstPassing(0, (errors) => binomialCdf(errors, size, maxError) > budget) - 1;

/**
 * Plans the starts, earliest first, without seeing a label. An early start serves a weak ranking, and a late one
 * survives wrong labels at the top. Each sits at the smallest size with its allowance, where it passes most easily.
 */
export function planStarts(count: number, maxError: number, budget: number): Start[] {
  for (let parts = SHARES.length; parts > 1; parts--) {
    const allowances = SHARES.slice(-parts).map((share) =>
      allowanceOf(Math.floor(count * share), maxError, budget / parts),
    );
    if (allowances[0] >= LEAST_ALLOWANCE) {
      return allowances.map((errors) => ({
        size: sizeAllowing(errors, maxError, budget / parts),
        budget: budget / parts,
      }));
    }
  }
  const whole = allowanceOf(count, maxError, budget);
  if (whole < 0) return [];
  const errors = Math.max(Math.min(whole, 1), allowanceOf(Math.floor(count / 2), maxError, budget));
  return [{ size: sizeAllowing(errors, maxError, budget), budget }];
}
