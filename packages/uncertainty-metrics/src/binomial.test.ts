import { expect, test } from 'vitest';
import reference from '../fixtures/reference.json';
import { binomialCdf, binomialInterval } from './binomial.js';

test.each(reference.binomial.tails)(
  "the tail at %d of %d equals SciPy's",
  (successes, trials, rate, expected) => {
    expect(binomialCdf(successes, trials, rate) / expected).toBeCloseTo(1, 8);
  },
);

test.each(reference.binomial.intervals)(
  "the interval for %d of %d equals SciPy's",
  (successes, trials, low, high) => {
    expect(binomialInterval(successes, trials)).toEqual({
      low: expect.closeTo(low, 9),
      high: expect.closeTo(high, 9),
    });
  },
);
