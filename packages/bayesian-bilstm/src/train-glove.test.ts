import { expect, it } from 'vitest';
import { eachCoOccurrence } from './co-occurrences.js';
import { trainGlove } from './fused.js';

// Tokens 0 to 4 occur only with each other, and so do 5 to 9.
const sequences = Array.from({ length: 2000 }, (_, index) =>
  [1, 5, 25].map((period) => 5 * (index % 2) + (Math.floor(index / 2 / period) % 5)),
);
const options = { size: 10, dimension: 6, seed: 1 };

it('weighs neighbours by their distance, within a sequence', () => {
  const counts = {};
  eachCoOccurrence(
    [[0, 1, 0], [], [2, 1]],
    4,
    (token, neighbour, count) => (counts[`${token}${neighbour}`] = count),
  );
  expect(counts).toEqual({ '00': 1, '01': 2, 10: 2, 12: 1, 21: 1 });
});

it('puts tokens of one topic closer than tokens of two', async () => {
  const losses = [];
  const vectors = await trainGlove(sequences, {
    ...options,
    epochs: 60,
    onProgress: ({ loss }) => losses.push(loss),
  });
  const dot = (a, b) =>
    vectors.slice(6 * a, 6 * a + 6).reduce((sum, value, at) => sum + value * vectors[6 * b + at], 0);
  for (const token of [1, 2, 3, 4]) expect(dot(0, token)).toBeGreaterThan(dot(0, token + 5));
  expect(losses.at(-1)).toBeLessThan(losses[0] / 100);
});

it('gives the same vectors for the same seed', async () => {
  const [first, again, other] = await Promise.all(
    [1, 1, 2].map((seed) => trainGlove(sequences, { ...options, seed })),
  );
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
});

it('stops when it is aborted, and refuses a token out of range', async () => {
  const controller = new AbortController();
  const training = trainGlove(sequences, {
    ...options,
    signal: controller.signal,
    onProgress: () => controller.abort(),
  });
  await expect(training).rejects.toThrow('aborted');
  await expect(trainGlove([[10]], options)).rejects.toThrow('There are 10 tokens');
});
