import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { IndexBuilder, KbIndex, words } from './index.js';

const named = (spellings) =>
  KbIndex.from(
    [],
    spellings.map((name, at) => [`e${at}`, name]),
  );

const mentions = ({ names }, question) =>
  names.spans(words(question)).map(({ name }) => names.spellings(names.entities(name)[0])[0]);

function everyTypo(key, alphabet) {
  const letters = [...key];
  const typos = [...letters, ''].flatMap((letter, at) => [
    letters.toSpliced(at, 1),
    letters.toSpliced(at, 2, letters[at + 1], letter),
    ...alphabet.flatMap((other) => [letters.toSpliced(at, 0, other), letters.toSpliced(at, 1, other)]),
  ]);
  return new Set(typos.map((typo) => typo.join('')).filter((typo) => typo !== key));
}

describe('bearers', () => {
  it('gives the entities that a whole text names, however it is spelled', () => {
    const kb = named(['Spider-Man', 'Spider', 'spiderman']);
    const ids = (text) => Array.from(kb.names.bearers(text), (entity) => kb.value(entity).id);
    expect(['SPÍDER man', 'spider', 'man', '?'].map(ids)).toEqual([['e0', 'e2'], ['e1'], [], []]);
  });
});

describe('spans', () => {
  it('matches a name through case, spacing and punctuation', () => {
    const index = named(['Spider-Man']);
    for (const question of ['spider man', 'is SPIDERMAN real?', "Spider–Man's aunt"]) {
      expect(mentions(index, question)).toEqual(['Spider-Man']);
    }
  });

  it('tells C from C++ and C#', () => {
    const index = named(['C', 'C++', 'C#']);
    expect(mentions(index, 'is c++ older than C#?')).toEqual(['C++', 'C#']);
  });

  it.each([
    ['南京市', '南京市长江大桥在哪里'],
    ['京都', '東京都の人口は'],
    ['ソニー', 'ソニーグループの社長は誰'],
    ['เชียงใหม่', 'จังหวัดเชียงใหม่อยู่ที่ไหน'],
    ['서울', '서울의 인구는'],
  ])('finds %s in text with no spaces around it', (name, question) => {
    expect(mentions(named([name]), question)).toEqual([name]);
  });

  it('finds what trying every run of words finds', () => {
    const phrase = (maxLength) => fc.array(fc.constantFrom('a', 'b', 'ab', 'ж', '𠮷'), { maxLength });
    fc.assert(
      fc.property(fc.array(phrase(3), { maxLength: 30 }), phrase(10), (phrases, question) => {
        const { names } = named(phrases.map((each) => each.join(' ')));
        const keys = new Set(phrases.map((each) => each.join('')));
        const expected = question.flatMap((_, start) =>
          question
            .slice(start)
            .map((_, at) => [start, start + at + 1, question.slice(start, start + at + 1).join('')]),
        );
        const found = names.spans(question).map(({ start, end, name }) => [start, end, names.key(name)]);
        expect(found).toEqual(expected.filter(([, , key]) => keys.has(key)));
      }),
      { seed: 1 },
    );
  });
});

describe('near', () => {
  it('finds what trying every typo finds', () => {
    const alphabet = ['a', 'b', '𠮷'];
    const key = (minLength) => fc.string({ unit: fc.constantFrom(...alphabet), minLength, maxLength: 9 });
    fc.assert(
      fc.property(key(5), fc.array(key(3), { maxLength: 60, size: 'max' }), (query, others) => {
        const typos = everyTypo(query, alphabet);
        const twoAway = everyTypo([...typos][query.length], alphabet);
        const { names } = named([...others, query, ...typos, ...twoAway]);
        const found = names.near(query).map((name) => names.key(name));
        expect(found.sort()).toEqual([...typos].sort());
      }),
      { seed: 1 },
    );
  });

  it('leaves short keys alone', () => {
    expect(named(['Paris']).names.near('pari')).toEqual([]);
  });
});

describe('a name', () => {
  const index = KbIndex.from([['hub', 'near', 'b']], {
    a: ['New York', 'NYC', 'NYC'],
    c: ['Big Apple', 'newyork'],
    b: ['NEW-YORK', 'New York New York City', 'York'],
  });
  const { names } = index;
  const [a, b, c] = ['a', 'b', 'c'].map((id) => index.entity(id));
  const newYork = names.find('newyork');

  it('keeps the words of its first spelling', () => {
    expect([names.words(newYork), names.wordCount(newYork)]).toEqual([['new', 'york'], 2]);
  });

  it('lists its entities in the order of naming, whatever their facts', () => {
    expect([...names.entities(newYork)]).toEqual([a, c, b]);
  });

  it('is the main name only where it came first', () => {
    expect([a, b, c].map((entity) => names.isMain(newYork, entity))).toEqual([true, true, false]);
    expect(names.spellings(a)).toEqual(['New York', 'NYC']);
  });

  it('is listed once under each of its words, shortest first', () => {
    const keys = Array.from(names.containing('york'), (name) => names.key(name));
    expect(keys).toEqual(['york', 'newyork', 'newyorknewyorkcity']);
    expect([names.frequency('york'), names.frequency('paris'), names.containing('paris').length]).toEqual([
      3, 0, 0,
    ]);
  });

  it('is the id only where no other was given', () => {
    expect(names.spellings(index.entity('hub'))).toEqual(['hub']);
    expect(names.isMain(names.find('hub'), index.entity('hub'))).toBe(true);
    expect(names.find('a')).toBeUndefined();
  });
});

it('searches short literals and not long ones', () => {
  const index = KbIndex.from([
    ['x', 'country', { text: 'Germany' }],
    ['x', 'notes', { text: 'word '.repeat(20) }],
  ]);
  expect(mentions(index, `${'word '.repeat(20)} in germany`)).toEqual(['Germany']);
});

it.each([
  ['an address', 'an address'],
  ['', '_:b0'],
])('displays the unsearchable name "%s" and never finds it', (name, displayed) => {
  const index = new IndexBuilder()
    .addFact('_:b0', 'city', null)
    .addName('_:b0', name, { searchable: false })
    .build();
  const blank = index.entity('_:b0');
  expect(index.value(blank).name).toBe(displayed);
  expect([index.names.size, index.names.spellings(blank), index.subjects('city', 5)]).toEqual([0, [], []]);
});
