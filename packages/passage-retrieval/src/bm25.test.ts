import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Bm25, termsOf } from './index.js';

const text = fc
  .array(fc.constantFrom('lid', 'tank', 'filter', 'cord', 'fuse'), { maxLength: 8 })
  .map((words) => words.join(' '));

function plainScore(question, texts, at) {
  const all = texts.map((each) => each.split(' ').filter(Boolean));
  const mean = all.flat().length / all.length;
  return [...new Set(question.split(' '))].reduce((sum, word) => {
    const count = all[at].filter((other) => other === word).length;
    const having = all.filter((words) => words.includes(word)).length;
    const rarity = Math.log(1 + (all.length - having + 0.5) / (having + 0.5));
    return count === 0
      ? sum
      : sum + (rarity * count * 2.2) / (count + 1.2 * (0.25 + (0.75 * all[at].length) / mean));
  }, 0);
}

it('scores and ranks as the formula does', () => {
  fc.assert(
    fc.property(
      fc.array(text, { minLength: 1, maxLength: 30 }),
      text,
      fc.integer({ min: 1, max: 5 }),
      (texts, question, limit) => {
        const expected = texts.map((_, at) => plainScore(question, texts, at));
        const best = expected
          .filter((score) => score > 0)
          .sort((a, b) => b - a)
          .slice(0, limit);
        const matches = Bm25.from(texts).search(question, limit);
        expect(matches).toHaveLength(best.length);
        matches.forEach(({ position, score }, rank) => {
          expect(score).toBeCloseTo(expected[position], 4);
          expect(score).toBeCloseTo(best[rank], 4);
        });
      },
    ),
    { seed: 1 },
  );
});

it.each([
  ['how do I CONNECT', 0],
  ['wifi', 0],
  ['descalling', 1],
  ['cafe', 1],
  ['reconnect', 0],
  ['滤网', 2],
])('finds "%s" through endings, hyphens, typos, accents and scripts', (question, position) => {
  const index = Bm25.from(['Connecting to Wi-Fi', 'Descaling the café machine', '清洁滤网']);
  expect(index.search(question).map((match) => match.position)).toEqual([position]);
});

it('drops the words that frame a question, and keeps those that tell instructions apart', () => {
  expect(termsOf('How do I turn my lamp off?')).toEqual(['turn', 'lamp', 'off']);
});

it('reads British and American spellings alike', () => {
  expect(termsOf('favourite colours, customised')).toEqual(termsOf('favorite colors, customized'));
});

it('lets an unknown word stand for one that extends it', () => {
  expect(Bm25.from(['A forgotten PIN']).search('I forgot')).toHaveLength(1);
});

it('does not respell a code', () => {
  expect(Bm25.from(['error e1001']).search('e1002')).toEqual([]);
});
