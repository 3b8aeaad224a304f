import { binomialCdf } from './binomial.js';
import { firstPassing } from './search.js';

/** A place where a fixed sequence of tests begins. */
export interface Start {
  /** How many outcomes its first threshold accepts. */
  size: number;
  /** Its part of the chance of a false certificate. */
  budget: number;
}

/** Where sequences start, as shares of the outcomes. The first plan for which there are enough outcomes is used. */
const PLANS = [
  [1 / 16, 1 / 4, 1 / 2],
  [1 / 8, 1 / 2],
  [1 / 4, 1 / 2],
];

/** A start that allows fewer errors than this fails by bad luck too often to be worth a part of the budget. */
const LEAST_ALLOWANCE = 2;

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
  for (const shares of PLANS) {
    const part = budget / shares.length;
    if (binomialCdf(LEAST_ALLOWANCE, Math.floor(count * shares[0]), maxError) > part) continue;
    return shares
      .map((share) => allowanceOf(Math.floor(count * share), maxError, part))
      .map((errors) => ({ size: sizeAllowing(errors, maxError, part), budget: part }));
  }
  const whole = allowanceOf(count, maxError, budget);
  if (whole < 0) return [];
  const errors = Math.max(Math.min(whole, 1), allowanceOf(Math.floor(count / 2), maxError, budget));
  return [{ size: sizeAllowing(errors, maxError, budget), budget }];
}
