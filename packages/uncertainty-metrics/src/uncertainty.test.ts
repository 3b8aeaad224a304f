import fc from 'fast-check';
import { expect, test } from 'vitest';
import { combineUncertainty, measureUncertainty } from './index.js';

const sum = (values) => values.reduce((a, b) => a + b, 0);
const mean = (values) => sum(values) / values.length;
const normalised = (values) => values.map((value) => value / sum(values));
const entropy = (values) => sum(values.map((value) => (value > 0 ? -value * Math.log(value) : 0)));

function plainUncertainty(samples) {
  const centre = samples[0].map((_, index) => mean(samples.map((sample) => sample[index])));
  const du = mean(samples.map(entropy));
  return {
    maxP: Math.max(...centre),
    mu: entropy(centre) - du,
    du,
    um: mean(samples.map((sample) => Math.hypot(...sample.map((value, index) => value - centre[index])))),
    ud: mean(samples.map((sample) => entropy(normalised(sample.toSorted((a, b) => b - a).slice(0, 2))))),
  };
}

test("gives the paper's worked example: entropy ranks the coin toss as surer, and Ud does not", () => {
  const coinToss = measureUncertainty([0.49, 0.49, 0.01, 0.01], 4);
  const spread = measureUncertainty([0.4, 0.3, 0.2, 0.1], 4);
  expect(coinToss.du).toBeCloseTo(0.791, 3);
  expect(spread.du).toBeCloseTo(1.28, 3);
  expect(coinToss.ud).toBeCloseTo(Math.LN2, 12);
  expect(coinToss.ud).toBeGreaterThan(spread.ud);
});

test('equals the equations as written', () => {
  const samplesOf = (classes) =>
    fc.array(fc.array(fc.nat(9), { minLength: classes, maxLength: classes }).filter(sum).map(normalised), {
      minLength: 1,
    });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 6 }).chain(samplesOf), (samples) => {
      const measured = measureUncertainty(samples.flat(), samples[0].length);
      for (const [name, value] of Object.entries(plainUncertainty(samples))) {
        expect(measured[name]).toBeCloseTo(value, 12);
      }
    }),
    { seed: 1 },
  );
});

test('is certain of a single class', () => {
  expect(measureUncertainty(Float32Array.of(1, 1, 1), 1)).toEqual({ maxP: 1, mu: 0, du: 0, um: 0, ud: 0 });
});

test('takes the worse of each measure when combining', () => {
  const entity = { maxP: 0.9, mu: 0.3, du: 0.1, um: 0.4, ud: 0.2 };
  const predicate = { maxP: 0.6, mu: 0.1, du: 0.5, um: 0.2, ud: 0.6 };
  expect(combineUncertainty(entity, predicate)).toEqual({ maxP: 0.6, mu: 0.3, du: 0.5, um: 0.4, ud: 0.6 });
});

test('names both sizes when they do not fit', () => {
  expect(() => measureUncertainty([0.5, 0.3, 0.2], 2)).toThrow(/3 probabilities.*2 classes/);
  expect(() => measureUncertainty([], 2)).toThrow(RangeError);
});
