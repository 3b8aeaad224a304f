import { describe, expect, it } from 'vitest';
import { Trust } from './index.js';

const atItsWord = Trust.uncalibrated({ coefficients: [1], intercept: 0 });
const outcomes = (count, right = true) => Array.from({ length: count }, () => ({ confidence: 0.99, right }));

describe('Trust', () => {
  it('moves the confidence to the rate at which the model is right', () => {
    const rows = Array.from({ length: 5000 }, (_, at) => ({ signals: [4], right: at % 10 < 7, weight: 1 }));
    const trust = atItsWord.calibratedOn(rows);
    expect(atItsWord.confidence([4])).toBeCloseTo(0.982, 3);
    expect(trust.confidence([4])).toBeCloseTo(0.7, 2);
    expect([atItsWord.data.calibrated, trust.data.calibrated]).toEqual([false, true]);
  });

  it('certifies 5% from 59 right answers, and says how many are missing from fewer', () => {
    expect(atItsWord.certifiedBy(outcomes(59), 59).thresholdFor(0.05)).toBe(0.99);
    expect(() => atItsWord.certifiedBy(outcomes(40), 40).thresholdFor(0.05)).toThrow(
      /at least 19 more.*can certify now is 0\.073/,
    );
    expect(() => atItsWord.thresholdFor(0.05)).toThrow(/has 0 labelled questions.*at least 59 more/);
  });

  it('keeps its remedy through calibration and certification', () => {
    const trust = new Trust(atItsWord.data, 'Give --questions.').calibratedOn([]).certifiedBy(outcomes(9), 9);
    expect(() => trust.thresholdFor(0.05)).toThrow('more. Give --questions.');
  });

  it.each([0, 1, 5, NaN])('refuses the error rate %d', (rate) => {
    expect(() => atItsWord.thresholdFor(rate)).toThrow(/between 0 and 1/);
  });
});
