import { expect, it } from 'vitest';
import { SlotCache } from './slot-cache.js';

function see(cache, key) {
  cache.nextRound();
  const found = cache.find(key) >= 0;
  if (!found) cache.admit(key);
  return found;
}

it('keeps a frequent key through a stream of rare ones, until another is more frequent', () => {
  const cache = new SlotCache(1);
  expect([7, 7, 7, 7].map((key) => see(cache, key))).toEqual([false, false, true, true]);
  for (let key = 100; key < 200; key++) [key, key].forEach((rare) => see(cache, rare));
  expect(see(cache, 7)).toBe(true);
  for (let sighting = 0; sighting < 6; sighting++) see(cache, 8);
  expect([see(cache, 8), see(cache, 7)]).toEqual([true, false]);
});

it('never takes a slot that this round has used', () => {
  const cache = new SlotCache(1);
  [7, 7].forEach((key) => see(cache, key));
  for (let sighting = 0; sighting < 9; sighting++) cache.find(8);
  expect(cache.admit(8)).toBe(-1);
});
