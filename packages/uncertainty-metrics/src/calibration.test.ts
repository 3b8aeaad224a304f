import { expect, test } from 'vitest';
import reference from '../fixtures/reference.json';
import { applyTemperature, calibrate, fitIsotonic, fitPlatt, fitTemperature } from './index.js';

const close = (values, digits) => values.map((value) => expect.closeTo(value, digits));

test.each([
  ['platt', 'distinct', fitPlatt, 5],
  ['platt', 'tied', fitPlatt, 5],
  ['isotonic', 'distinct', fitIsotonic, 12],
  ['isotonic', 'tied', fitIsotonic, 12],
])(
  "%s calibration of %s scores equals scikit-learn's, after a trip through JSON",
  (method, kind, fit, digits) => {
    const { scores, labels, queries } = reference[kind];
    const calibration = JSON.parse(JSON.stringify(fit(scores, labels)));
    expect(queries.map((score) => calibrate(calibration, score))).toEqual(
      close(reference[kind][method], digits),
    );
  },
);

test('Platt scaling is not made certain by three right answers', () => {
  expect(calibrate(fitPlatt([0.7, 0.8, 0.9], [1, 1, 1]), 0.8)).toBeCloseTo(4 / 5, 9);
});

test("temperature scaling equals scikit-learn's", () => {
  const { logits, classes, scaled } = reference.multiclass;
  const scaling = fitTemperature(logits, classes);
  scaled.forEach((expected, row) =>
    expect(applyTemperature(scaling, logits[row])).toEqual(close(expected, 6)),
  );
});

test('temperature scaling leaves a masked class at zero', () => {
  const row = [1, 0, -Infinity];
  const scaling = fitTemperature([row, row, row, row], [0, 0, 0, 1]);
  expect(applyTemperature(scaling, row)).toEqual(close([0.75, 0.25, 0], 9));
});

test('refuses no rows, and a class that a row lacks', () => {
  expect(() => fitIsotonic([], [])).toThrow(/no scores/);
  expect(() => fitTemperature([[1, 2]], [2])).toThrow(/Row 0 has 2 classes/);
});
