import fc from 'fast-check';
import { expect, test } from 'vitest';
import reference from '../fixtures/reference.json';
import { auroc, bootstrapInterval, brierScore, foldsOf } from './index.js';

const { scores, labels } = reference.distinct;

test('the bootstrap interval of a mean agrees with the normal one', () => {
  const losses = scores.map((score, row) => (score - labels[row]) ** 2);
  const mean = reference.distinct.brier;
  const error = Math.sqrt(losses.reduce((sum, loss) => sum + (loss - mean) ** 2, 0)) / losses.length;
  const { low, high } = bootstrapInterval(scores, labels, brierScore, { resamples: 4000 });
  expect((mean - low) / error).toBeCloseTo(1.96, 0);
  expect((high - low) / error / 2).toBeCloseTo(1.96, 1);
});

test('the bootstrap depends on its seed alone', () => {
  const interval = (seed) => bootstrapInterval(scores, labels, auroc, { resamples: 100, seed });
  expect(interval(1)).toEqual(interval(1));
  expect(interval(1)).not.toEqual(interval(2));
});

test('there is no interval for a metric that is never defined', () => {
  expect(bootstrapInterval([0.2, 0.9], [1, 1], auroc)).toBeNull();
});

test('folds hold each row out once, and are of even size', () => {
  fc.assert(
    fc.property(fc.nat(60), fc.integer({ min: 2, max: 9 }), fc.nat(), (count, size, seed) => {
      const folds = foldsOf(count, size, seed);
      const all = [...Array(count).keys()];
      const sorted = (rows) => rows.toSorted((a, b) => a - b);
      expect(sorted(folds.flatMap((fold) => fold.test))).toEqual(all);
      for (const fold of folds) {
        expect(sorted([...fold.train, ...fold.test])).toEqual(all);
        expect(Math.abs(fold.test.length - count / size)).toBeLessThan(1);
      }
    }),
    { seed: 1 },
  );
  expect(foldsOf(20, 2, 1)).not.toEqual(foldsOf(20, 2, 2));
});
