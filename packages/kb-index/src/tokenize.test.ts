import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { tokenize, words } from './tokenize.js';

describe('words', () => {
  it.each([
    ["What's Sweden's capital?", 'what s sweden s capital'],
    ['U.S. Route 66', 'u s route 66'],
    ['snake_case and-hyphens', 'snake case and hyphens'],
    ['C, C++, C# and C++11', 'c c++ c# and c++ 11'],
    ['F♯ or B♭', 'f# or b♭'],
    ['a+b #1', 'a b 1'],
    ['1.5 or 15, in 1990.', '1.5 or 15 in 1990'],
    ['Straße STRAẞE Łódź Tromsø Ærø Þór Đà Nẵng', 'strasse strasse lodz tromso aero thor da nang'],
    ['İstanbul Diyarbakır', 'istanbul diyarbakir'],
    ['ΟΔΥΣΣΕΎΣ Οδυσσεύς', 'οδυσσευσ οδυσσευσ'],
    ['Ｆｕｌｌ ﬁne H₂O 8½', 'full fine h2o 812'],
    ['Hawaiʻi, Coca‑Cola™ and O’Brien', 'hawai i coca cola and o brien'],
    ['مُحَمَّد שָׁלוֹם', 'محمد שלום'],
    ['हिन्दी भाषा', 'हिन्दी भाषा'],
    ['iPhone手机', 'iphone 手 机'],
    ['ｶﾞｽ、ガス', 'ガ ス ガ ス'],
  ])('folds %s', (text, expected) => {
    expect(words(text).join(' ')).toBe(expected);
  });

  it('finds no word in punctuation', () => {
    expect(['', '?!', '— «» 🙂'].map(words)).toEqual([[], [], []]);
  });

  it.each([
    ['ข้าว', 'ข่าว'],
    ['कल', 'काल'],
    ['かき', 'かぎ'],
  ])('keeps the marks that tell %s from %s', (first, second) => {
    expect(words(first).join('')).not.toBe(words(second).join(''));
  });

  it('reads composed and decomposed text alike', () => {
    const text = 'Crème brûlée, Việt Nam, 서울, がぎ, Йошкар-Ола';
    expect(words(text.normalize('NFD'))).toEqual(words(text));
  });

  it('reads ASCII the same on the quick path as on the general one', () => {
    const ascii = fc.string({ unit: fc.constantFrom(..."aB19 .+#_-'") });
    fc.assert(
      fc.property(ascii, (text) => {
        expect(tokenize(`${text} é`).slice(0, -1)).toEqual(tokenize(text));
        expect(tokenize(text).map((token) => token.text)).toEqual(words(text));
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});

describe('tokenize', () => {
  it('points into the original text, even where folding changes its length', () => {
    const text = '🙂 Große İzmir, 𠮷野';
    const pieces = tokenize(text).map(({ start, end }) => text.slice(start, end));
    expect(pieces).toEqual(['Große', 'İzmir', '𠮷', '野']);
  });

  it('gives tokens in order, none empty and none with a space', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'grapheme' }), (text) => {
        let previousEnd = 0;
        for (const token of tokenize(text)) {
          expect(token.text).toMatch(/^\S+$/);
          expect(token.start).toBeGreaterThanOrEqual(previousEnd);
          expect(words(text.slice(token.start, token.end))).toEqual([token.text]);
          previousEnd = token.end;
        }
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
