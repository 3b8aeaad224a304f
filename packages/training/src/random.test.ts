import { expect, it } from 'vitest';
import { createRandom, deriveSeed } from './index.js';

/** Pearson's statistic against equal shares of `kinds` outcomes. */
function chiSquared(outcomes, kinds) {
  const counts = new Map();
  for (const outcome of outcomes) counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  expect(counts.size).toBe(kinds);
  const expected = outcomes.length / kinds;
  return [...counts.values()].reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
}

it.each([
  ['next', (random) => Math.floor(random.next() * 6)],
  ['integer', (random) => random.integer(6)],
  ['pick', (random) => random.pick([...'abcdef'])],
  ['shuffle', (random) => random.shuffle([1, 2, 3]).join()],
])('%s is uniform from the first draw, even over neighbouring seeds', (_, draw) => {
  const outcomes = Array.from({ length: 6000 }, (_, seed) => draw(createRandom(seed)));
  // The 99.9th percentile at five degrees of freedom.
  expect(chiSquared(outcomes, 6)).toBeLessThan(20.5);
});

it('repeats itself for the same seed', () => {
  const draw = () => createRandom(7).shuffle([...'abcdefghijkl']);
  expect(draw()).toEqual(draw());
});

it('derives another seed when the parts are split or typed otherwise', () => {
  const uses = [[], ['ab'], ['a', 'b'], ['b', 'a'], [1], ['1'], [1, 2], [12]];
  expect(new Set(uses.map((parts) => deriveSeed(0, ...parts))).size).toBe(uses.length);
});

it('refuses to pick from nothing', () => {
  expect(() => createRandom(0).pick([])).toThrow(RangeError);
});
