import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { batchLoss, hiddenLoss, jointLoss, pooledLoss } from './index.js';

const cells = { contexts: [0, 0, 1, 1], entities: [7, 7, 8, 9], paths: [0, 1, 1, 2] };
const distinctScores = (length) =>
  fc
    .uniqueArray(fc.integer({ min: -60, max: 60 }), { minLength: length, maxLength: length })
    .map((all) => all.map((n) => n / 10));

function expectGradient(lossOf, scores, gradient, step = 1e-4, digits = 5) {
  scores.forEach((score, at) => {
    const slope =
      (lossOf(scores.with(at, score + step)) - lossOf(scores.with(at, score - step))) / (2 * step);
    expect(gradient[at]).toBeCloseTo(slope, digits);
  });
}

describe('losses', () => {
  it('gives equation 12 over the pooled scores', () => {
    const { exp, log } = Math;
    const byEntity = -log(exp(2) / (exp(2) + exp(3) + exp(0)));
    const byPath = -log(exp(3) / (exp(1) + exp(3) + exp(0)));
    expect(pooledLoss([1, 2, 3, 0], cells, [1]).loss).toBeCloseTo(byEntity + byPath, 12);
  });

  it('makes "none of these" the target when no cell is right', () => {
    expect(jointLoss([0, 0, 0], [], true).loss).toBeCloseTo(Math.log(4), 12);
  });

  it('counts every right cell towards the target', () => {
    expect(jointLoss([1, 1, 1, 1], [0, 3], false).loss).toBeCloseTo(Math.log(2), 12);
  });

  it('hides the right path from every entity', () => {
    expect(hiddenLoss([0, 9, 9, 0], cells, [1])).toEqual({
      loss: expect.closeTo(Math.log(3), 12),
      gradient: [expect.closeTo(1 / 3, 12), 0, 0, expect.closeTo(1 / 3, 12)],
    });
  });

  it('stays finite when the right cell is hopeless', () => {
    const { loss, gradient } = jointLoss([5000, -5000], [1], true);
    expect(Number.isFinite(loss)).toBe(true);
    expect(gradient).toEqual([1, -1]);
  });

  it.each([
    ['pooled', (scores) => pooledLoss(scores, cells, [1])],
    ['joint', (scores) => jointLoss(scores, [1, 2], true)],
    ['hidden', (scores) => hiddenLoss(scores, cells, [0])],
  ])('has the numeric gradient of the %s loss', (_, lossOf) => {
    fc.assert(
      fc.property(distinctScores(4), (scores) =>
        expectGradient((each) => lossOf(each).loss, scores, lossOf(scores).gradient),
      ),
      { seed: 1 },
    );
  });

  it('has the numeric gradient of a batch, for the matrix and the bonuses', () => {
    const questions = [
      { cells, right: [1] },
      { cells: { contexts: [2], entities: [1], paths: [2] }, right: [] },
    ];
    const objective = { softmax: 'joint', none: true, hiding: 0.3, batchNegatives: true };
    const run = (all) =>
      batchLoss(
        questions,
        { scores: Float32Array.from(all.slice(0, 9)), columns: 3 },
        Float32Array.from(all.slice(9)),
        objective,
      );
    fc.assert(
      fc.property(distinctScores(14), (all) => {
        const { matrixGradient, bonusGradient } = run(all);
        expectGradient((each) => run(each).loss, all, [...matrixGradient, ...bonusGradient], 1e-2, 3);
      }),
      { seed: 1, numRuns: 30 },
    );
  });
});

it.each([
  { softmax: 'pooled', none: true },
  { softmax: 'joint', none: false },
])('learns nothing from a question to decline where there is no "none of these": %j', (objective) => {
  const { loss, matrixGradient } = batchLoss(
    [{ cells: { contexts: [0, 0], entities: [7, 7], paths: [0, 1] }, right: [] }],
    { scores: Float32Array.of(1, 2), columns: 2 },
    new Float32Array(2),
    { ...objective, hiding: 0.1, batchNegatives: true },
  );
  expect([loss, ...matrixGradient]).toEqual([0, 0, 0]);
});
