import fc from 'fast-check';
import { expect, it } from 'vitest';
import { KbIndex, suggestNames } from './index.js';

const named = (names) =>
  KbIndex.from(
    names.map(([id]) => [id, 'p', null]),
    names,
  );

it('ignores case, accents and spacing, and gives the spelling that matched', () => {
  const kb = named([
    ['sp', 'São Paulo'],
    ['sp', 'Sampa'],
    ['st', 'São Tomé'],
    ['bj', '北京'],
  ]);
  expect(suggestNames(kb, 'SAOP')).toEqual([{ id: 'sp', name: 'São Paulo' }]);
  expect(suggestNames(kb, 'sa').map(({ name }) => name)).toEqual(['Sampa', 'São Paulo', 'São Tomé']);
  expect(suggestNames(kb, '北')).toEqual([{ id: 'bj', name: '北京' }]);
  expect(suggestNames(kb, ' ?')).toEqual([]);
});

it('does not let namesakes crowd out other names', () => {
  const kb = named([...['a', 'b', 'c', 'd'].map((id) => [id, 'Paris']), ['e', 'Parma']]);
  expect(suggestNames(kb, 'par', 3).map(({ id }) => id)).toEqual(['a', 'b', 'e']);
});

it('finds what a plain search of the sorted names finds, whatever was searched before', () => {
  const text = (minLength, maxLength) =>
    fc.string({ unit: fc.constantFrom('a', 'b', 'ж', '京'), minLength, maxLength });
  const searches = fc.array(fc.tuple(text(1, 4), fc.integer({ min: 1, max: 400 })), { minLength: 10 });
  const property = fc.property(
    fc.uniqueArray(text(1, 8), { minLength: 900, maxLength: 1200 }),
    searches,
    (names, prefixes) => {
      const kb = named(names.map((name, at) => [`e${at}`, name]));
      for (const [prefix, limit] of prefixes) {
        const expected = names
          .filter((name) => name.startsWith(prefix))
          .sort()
          .slice(0, limit);
        expect(suggestNames(kb, prefix, limit).map(({ name }) => name)).toEqual(expected);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 5 });
});
