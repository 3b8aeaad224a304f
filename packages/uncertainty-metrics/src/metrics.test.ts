import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import reference from '../fixtures/reference.json';
import {
  aupr,
  aurc,
  auroc,
  brierScore,
  coverageAtRisk,
  expectedCalibrationError,
  reliabilityCurve,
  riskCoverageCurve,
} from './index.js';

const close = (values) => values.map((value) => expect.closeTo(value, 10));
const METRICS = [auroc, aupr, aurc, brierScore, expectedCalibrationError];
const rows = fc.array(
  fc.tuple(
    fc.nat(8).map((eighths) => eighths / 8),
    fc.boolean(),
  ),
  { minLength: 1, maxLength: 40 },
);
const columns = (pairs) => [pairs.map(([score]) => score), pairs.map(([, label]) => label)];

describe.each(['distinct', 'tied'])('with %s scores', (kind) => {
  const { scores, labels, ...expected } = reference[kind];

  test("AUROC, AUPR and the Brier score equal scikit-learn's", () => {
    expect([auroc, aupr, brierScore].map((metric) => metric(scores, labels))).toEqual(
      close([expected.auroc, expected.aupr, expected.brier]),
    );
  });

  test.each([
    ['quantile', {}],
    ['uniform', { bins: 8, binning: 'equal-width' }],
  ])("the reliability curve equals scikit-learn's with %s bins", (strategy, options) => {
    const curve = reliabilityCurve(scores, labels, options);
    expect(curve.map(({ accuracy }) => accuracy)).toEqual(close(expected[strategy][0]));
    expect(curve.map(({ confidence }) => confidence)).toEqual(close(expected[strategy][1]));
  });
});

test('ECE weights each gap by the size of its bin', () => {
  const options = { bins: 2, binning: 'equal-width' };
  expect(expectedCalibrationError([0.2, 0.7, 0.8, 0.9], [0, 1, 0, 1], options)).toBeCloseTo(
    0.2 / 4 + ((0.8 - 2 / 3) * 3) / 4,
    12,
  );
});

test('no metric depends on the order of the rows', () => {
  fc.assert(
    fc.property(rows, (pairs) => {
      for (const metric of METRICS)
        expect(metric(...columns(pairs))).toBe(metric(...columns(pairs.toReversed())));
    }),
    { seed: 1 },
  );
});

test('risk and coverage equal those of trying each score as the threshold', () => {
  fc.assert(
    fc.property(rows, (pairs) => {
      const points = pairs.map(([threshold]) => {
        const kept = pairs.filter(([score]) => score >= threshold);
        return {
          threshold,
          coverage: kept.length / pairs.length,
          risk: kept.filter(([, right]) => !right).length / kept.length,
        };
      });
      const [scores, labels] = columns(pairs);
      expect(riskCoverageCurve(scores, labels)).toEqual(expect.arrayContaining(points));
      expect(aurc(scores, labels)).toBeCloseTo(
        points.reduce((sum, { risk }) => sum + risk, 0) / pairs.length,
        12,
      );
      expect(coverageAtRisk(scores, labels, 0.4)).toBe(
        Math.max(0, ...points.filter(({ risk }) => risk <= 0.4).map(({ coverage }) => coverage)),
      );
    }),
    { seed: 1 },
  );
});

test('gives null where a metric is not defined', () => {
  for (const metric of METRICS) expect(metric([], [])).toBeNull();
  for (const metric of [auroc, aupr]) {
    expect([metric([0.1, 0.2], [1, 1]), metric([0.1, 0.2], [0, 0])]).toEqual([null, null]);
  }
});

test('refuses scores that it would misread', () => {
  expect(() => auroc([0.1, NaN], [0, 1])).toThrow(/Score 1 is NaN/);
  expect(() => auroc([0.1], [0, 1])).toThrow(/1 scores but 2 labels/);
  expect(() => expectedCalibrationError([95], [1])).toThrow(/between 0 and 1/);
});
