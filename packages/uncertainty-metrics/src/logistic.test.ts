import fc from 'fast-check';
import { expect, test } from 'vitest';
import reference from '../fixtures/reference.json';
import { fitLogistic, predictLogistic } from './index.js';

const { rows, weights } = reference.logistic;
const labels = reference.logistic.labels.map(Boolean);

test.each([
  ['plain', {}],
  ['weighted', { l2: 0.1, weights }],
  ['standardized', { standardize: true }],
])("the %s fit equals scikit-learn's, after a trip through JSON", (name, options) => {
  const model = JSON.parse(JSON.stringify(fitLogistic(rows, labels, options)));
  reference.logistic[name].forEach((expected, row) =>
    expect(predictLogistic(model, rows[row])).toBeCloseTo(expected, 9),
  );
});

test('with a prior, the gradient of the penalised loss is zero for any rows', () => {
  const number = fc.integer({ min: -40, max: 40 }).map((value) => value / 4);
  const row = fc.tuple(number, number);
  fc.assert(
    fc.property(fc.array(fc.tuple(row, fc.boolean())), row, number, (cases, coefficients, intercept) => {
      const model = fitLogistic(
        cases.map(([x]) => x),
        cases.map(([, y]) => y),
        { l2: 0.5, prior: { coefficients, intercept } },
      );
      const fitted = [...model.coefficients, model.intercept];
      [...coefficients, intercept].forEach((prior, index) => {
        const slope = cases.reduce(
          (sum, [x, y]) => sum + (predictLogistic(model, x) - y) * (x[index] ?? 1),
          0,
        );
        expect(slope + 0.5 * (fitted[index] - prior)).toBeCloseTo(0, 6);
      });
    }),
    { seed: 1 },
  );
});

test('gives back the prior when there are no rows', () => {
  const prior = { coefficients: [2, -1], intercept: 0.5 };
  expect(fitLogistic([], [], { prior, standardize: true })).toEqual({ version: 1, ...prior });
});

test('stays finite with no penalty, on separable rows and on repeated or constant columns', () => {
  const awkward = [-2, -1, 1, 2].map((x) => [x, x, 0.1]);
  for (const standardize of [false, true]) {
    const model = fitLogistic(awkward, [false, false, true, true], { l2: 0, standardize });
    expect(awkward.map((row) => predictLogistic(model, row))).toEqual(
      [0, 0, 1, 1].map((p) => expect.closeTo(p, 6)),
    );
  }
});

test('says what is wrong with its input', () => {
  expect(() => fitLogistic([[1], [2]], [true, true])).toThrow(/both classes.*prior/);
  expect(() => fitLogistic([[1], [2, 3]], [true, false])).toThrow(/2 numbers.*takes 1/);
  expect(() => fitLogistic([[1], [NaN]], [true, false])).toThrow('Row 1, column 0 is NaN');
  expect(() => predictLogistic({ version: 2, coefficients: [], intercept: 0 }, [])).toThrow(/format 2/);
});
