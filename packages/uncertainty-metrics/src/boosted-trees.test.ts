import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fitBoostedTrees, predictBoostedTrees } from './index.js';

it('takes one Newton step on each side of the best split', () => {
  const rows = [
    [5, 0],
    [5, 1],
    [5, 2],
    [5, 3],
  ];
  const { intercept, trees } = fitBoostedTrees(rows, [false, false, true, true], {
    trees: 1,
    depth: 1,
    rate: 1,
    leastLeaf: 1,
  });
  // At even odds each row has slope ±1/2 and curvature 1/4, and the ridge adds 1.
  expect([intercept, trees]).toEqual([0, [[1, 1, -1 / 1.5, 1 / 1.5]]]);
});

it('recovers chances that no linear model has, and survives JSON', () => {
  const chanceOf = ([a, b]) => (a < 30 ? 0.2 : b < 50 ? 0.9 : a > 70 ? 0.1 : 0.6);
  const draw = fc.noBias(fc.integer({ min: 0, max: 99 }));
  const draws = fc.sample(fc.tuple(draw, draw, draw), { numRuns: 8000, seed: 1 });
  const fitted = fitBoostedTrees(
    draws.map(([a, b]) => [a, b]),
    draws.map((row) => row[2] < 100 * chanceOf(row)),
  );
  const model = JSON.parse(JSON.stringify(fitted));
  for (const row of [
    [10, 20],
    [50, 20],
    [90, 80],
    [50, 80],
  ]) {
    expect(Math.abs(predictBoostedTrees(model, row) - chanceOf(row))).toBeLessThan(0.06);
  }
});
