import fc from 'fast-check';
import { expect, it } from 'vitest';
import { splitLabelled } from './splits.js';

const some = (count, prefix) =>
  Array.from({ length: count }, (_, at) => ({
    question: `${prefix} ${at}`,
    subject: 's',
    path: ['p'],
    answers: [],
  }));
const sizesOf = ({ train, tuning, certificate }) => [train.length, tuning.length, certificate.length];

it.each([
  [100, 0, [100, 0, 0]],
  [100, 399, [100, 0, 399]],
  [100, 1000, [100, 400, 600]],
  [100, 10_000, [100, 6500, 3500]],
  [2000, 0, [1600, 160, 240]],
  [2000, 100, [1600, 400, 100]],
])('splits %d training and %d validation questions', (train, valid, sizes) => {
  expect(sizesOf(splitLabelled(some(train, 't'), some(valid, 'v'), 1))).toEqual(sizes);
});

it('never puts one question in two splits, even if it was given twice', () => {
  fc.assert(
    fc.property(fc.nat(3000), fc.nat(900), fc.nat(), (train, valid, seed) => {
      const splits = splitLabelled(some(train, 'q'), some(train + valid, 'q'), seed);
      const texts = Object.values(splits).flatMap((split) => split.map(({ question }) => question));
      expect([texts.length, new Set(texts).size]).toEqual([train + valid, train + valid]);
    }),
    { seed: 1, numRuns: 20 },
  );
});
