import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { meanOf, raceOf, rank } from './index.js';

const joint = { softmax: 'joint', none: true };
const pooled = { softmax: 'pooled', none: false };
const sum = (values) => values.reduce((a, b) => a + b, 0);

describe('rank', () => {
  it('averages the probabilities of the samples, not their scores', () => {
    const cells = { contexts: [0, 0], entities: [1, 1], paths: [0, 1] };
    const { readings } = rank([Math.log(9), 0, 0, 0], cells, { softmax: 'joint', none: false });
    expect(readings[0]).toEqual({ cell: 0, probability: expect.closeTo((0.9 + 0.5) / 2, 12) });
  });

  it('lets "none of these" doubt a lone candidate', () => {
    const ranking = rank([-Math.log(3)], { contexts: [0], entities: [1], paths: [0] }, joint);
    expect(ranking.none).toBeCloseTo(0.75, 12);
  });

  it('adds up the mentions of one reading, and names the best', () => {
    const cells = { contexts: [0, 1], entities: [1, 1], paths: [4, 4] };
    expect(rank([0, Math.log(2)], cells, joint).readings).toEqual([
      { cell: 1, probability: expect.closeTo(0.75, 12) },
    ]);
  });

  it('max-pools rows and columns as in equation 10', () => {
    const cells = { contexts: [0, 0, 1], entities: [1, 1, 2], paths: [0, 1, 1] };
    const { entities, paths } = rank([Math.log(3), 0, Math.log(2)], cells, pooled);
    expect(entities.probabilities).toEqual([expect.closeTo(0.6, 12), expect.closeTo(0.4, 12)]);
    expect(paths.probabilities).toEqual([expect.closeTo(0.6, 12), expect.closeTo(0.4, 12)]);
  });

  it('always gives distributions, and readings in order', () => {
    const cell = fc.record({
      entity: fc.nat(3),
      path: fc.nat(3),
      scores: fc.array(fc.integer({ min: -50, max: 50 }), { minLength: 3, maxLength: 3 }),
    });
    fc.assert(
      fc.property(fc.array(cell, { minLength: 1 }), fc.constantFrom(joint, pooled), (all, objective) => {
        const cells = {
          contexts: all.map(() => 0),
          entities: all.map((each) => each.entity),
          paths: all.map((each) => each.path),
        };
        const { readings, none, entities, paths } = rank(
          all.flatMap((each) => each.scores),
          cells,
          objective,
        );
        const probabilities = readings.map((reading) => reading.probability);
        expect(probabilities).toEqual(probabilities.toSorted((a, b) => b - a));
        expect(readings).toHaveLength(new Set(all.map((each) => `${each.entity} ${each.path}`)).size);
        for (const total of [sum(probabilities) + none, sum(meanOf(entities)), sum(meanOf(paths))])
          expect(total).toBeCloseTo(1, 9);
      }),
      { seed: 1 },
    );
  });
});

describe('raceOf', () => {
  it('keeps the cells near the best, and counts "none of these" as doubt', () => {
    expect(raceOf([-20, 0, -9], 8, true)).toEqual({ cells: [1], doubt: 0.5 });
  });
});
