import fc from 'fast-check';
import { expect, it } from 'vitest';
import { FLAG, PADDING, predicateTokens, UNKNOWN, Vocabulary } from './fused.js';

it('keeps frequent and wanted tokens after the reserved ones', () => {
  const vocabulary = Vocabulary.count(
    [
      ['who', 'is', FLAG],
      ['is', 'is', 'who', FLAG, 'rare'],
    ],
    { minCount: 2, always: ['born', 'is'] },
  );
  expect(vocabulary.tokens).toEqual([PADDING, UNKNOWN, FLAG, 'is', 'who', 'born']);
  expect(vocabulary.ids(['who', 'rare', 'constructor'])).toEqual([4, 1, 1]);
  expect(vocabulary.has('rare')).toBe(false);
});

it('numbers any tokens the same after saving', () => {
  const property = fc.property(fc.array(fc.string({ unit: 'binary' })), (tokens) => {
    const vocabulary = new Vocabulary(tokens);
    const loaded = Vocabulary.fromJSON(JSON.parse(JSON.stringify(vocabulary)));
    expect(loaded.ids(tokens).map((id) => vocabulary.tokens[id])).toEqual(tokens);
  });
  fc.assert(property, { seed: 1 });
});

it.each([null, [], { version: 2, tokens: [] }, { version: 1, tokens: [3] }])(
  'refuses %j as a saved vocabulary',
  (saved) => {
    expect(() => Vocabulary.fromJSON(saved)).toThrow('not a saved vocabulary');
  },
);

it.each([
  ['/film/executive_produced_by', ['film', 'executive_produced_by']],
  ['film.film.genre', ['film', 'film', 'genre']],
  ['http://example.org/terms#birthPlace', ['birthPlace']],
  ['https://example.org/terms/author/', ['author']],
  ['unit price', ['unit price']],
])('puts the phrases of %s after its words', (id, phrases) => {
  expect(predicateTokens(id, ['film'])).toEqual(['film', ...phrases.map((phrase) => `<phrase ${phrase}>`)]);
});
