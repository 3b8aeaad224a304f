import { KbIndex } from '@kbqa/kb-index';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Counts, hashText, pairKey } from './counts.js';
import {
  accountOf,
  FEATURE_GROUPS,
  featureNames,
  parseQuestion,
  PathInventory,
  QuestionReader,
  sight,
  Usage,
} from './index.js';

const kb = KbIndex.from([
  ['Texas', 'capital', 'Austin'],
  ['Texas', 'highest_point', 'Guadalupe Peak'],
  ['Texas', 'population', '30000000'],
  ['Texas', 'borders', 'Oklahoma'],
]);
const wordings = (more) => ({
  own: [],
  related: [],
  incidental: [],
  subjectTypes: [],
  valueTypes: [],
  ...more,
});
const glossary = {
  harmless: ['what', 'is', 'the', 'of', 'in', 'does', 'how', 'many'],
  steps: {
    capital: wordings({ related: ['seat of government'] }),
    highest_point: wordings({ related: ['feet'] }),
  },
};
const paths = new PathInventory(kb.predicates.map(({ id }) => [id]));
const readerOf = (usage = new Usage()) =>
  new QuestionReader(kb, {
    paths,
    usage,
    glossary,
    matching: 'forgiving',
    features: FEATURE_GROUPS,
    factCountPrior: 0,
  });

async function read(question, reader = readerOf()) {
  const [set] = await reader.describe([question], await reader.candidates([question]));
  return set;
}

async function wordsLeft(text, predicate, reader) {
  const { question, candidates, accounts } = await read(parseQuestion(text), reader);
  const { kind, unexplained, unsupported } = accountOf(
    candidates.find(({ path }) => path[0] === predicate),
    accounts,
  );
  const wordsAt = (positions) => positions.map((at) => question.words[at]);
  return { kind, unexplained: wordsAt(unexplained), unsupported: wordsAt(unsupported) };
}

const sightingOf = (text, predicate) => ({
  ...sight(parseQuestion(text), { subject: kb.entity('Texas'), path: [predicate] }, kb.names),
  label: { types: [] },
});

describe('accounting for words', () => {
  it.each([
    ['what is the capital of texas', 'capital', [], []],
    ['the cultural capital of texas', 'capital', ['cultural'], []],
    ['the former capital of texas in 1850', 'capital', ['former', '1850'], ['former', '1850']],
    ['the highest point in texas', 'highest_point', [], []],
    ['the highest point in texas in feet', 'highest_point', ['feet'], ['feet']],
    ['the seat of government of texas', 'capital', [], []],
    ['the government of texas', 'capital', ['government'], []],
    ['what other borders does texas usually take', 'borders', [], []],
    ['what does texas take', 'borders', ['take'], []],
    ['the main capital of texas', 'capital', [], []],
    ['what borders what borders texas', 'borders', ['borders'], []],
    ['where is texas', 'capital', ['where'], []],
    ['how many texas borders', 'borders', ['many'], []],
  ])('reads "%s"', async (text, predicate, unexplained, unsupported) => {
    expect(await wordsLeft(text, predicate)).toMatchObject({ unexplained, unsupported });
  });

  it.each([
    ['how many borders texas', 'borders', 'count'],
    ['how many in texas', 'population', 'values'],
    ['does texas border oklahoma', 'borders', 'boolean'],
  ])('finds the kind of "%s"', async (text, predicate, kind) => {
    expect(await wordsLeft(text, predicate)).toMatchObject({ kind, unexplained: [] });
  });

  it("counts a labelled question's words as explained, for its predicate alone", async () => {
    const usage = new Usage();
    usage.record(sightingOf('how many folks in texas', 'population'));
    expect((await wordsLeft('folks in texas', 'population', readerOf(usage))).unexplained).toEqual([]);
    expect((await wordsLeft('folks in texas', 'capital', readerOf(usage))).unexplained).toEqual(['folks']);
  });
});

describe('features', () => {
  it('reads a training question just as if it were new', async () => {
    const [other, own] = [
      sightingOf('the capital of texas', 'capital'),
      sightingOf('how many folks in texas', 'population'),
    ];
    const [without, withOwn] = [new Usage(), new Usage()];
    without.record(other);
    for (const sighting of [other, own]) withOwn.record(sighting);
    const reader = readerOf(Usage.fromBytes(withOwn.toBytes()));
    reader.sightings.set(own.question, own);
    expect((await read(own.question, reader)).features).toEqual(
      (await read(own.question, readerOf(without))).features,
    );
  });

  it('gives a finite number for each name, whatever the question', async () => {
    const word = fc.oneof(
      fc.string({ unit: 'grapheme' }),
      fc.constantFrom('texas', 'texsas', 'is', 'peak', 'how many', 'constructor'),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(word), async (words) => {
        const { candidates, features } = await read(parseQuestion(words.join(' ')));
        expect(features).toHaveLength(candidates.length * featureNames(FEATURE_GROUPS).length);
        expect(features.every(Number.isFinite)).toBe(true);
      }),
      { seed: 1 },
    );
  });
});

it('counts as a Map does, through growing and saving', () => {
  const [counts, plain] = [new Counts(), new Map()];
  for (const key of fc.sample(fc.integer({ min: 1, max: 4000 }), { numRuns: 9000, seed: 1 })) {
    counts.add(Math.imul(key, 2654435761), 2);
    plain.set(key, (plain.get(key) ?? 0) + 2);
  }
  const opened = Counts.fromBytes(counts.toBytes());
  for (let key = 1; key <= 4000; key++)
    expect(opened.get(Math.imul(key, 2654435761))).toBe(plain.get(key) ?? 0);
});

it('gives a text the same key before and after its code is optimised', () => {
  const keysOf = () => ['', 'a', 'capital'].map((text) => pairKey(pairKey(8, hashText(text)), hashText('')));
  const cold = keysOf().join();
  const hot = new Set(Array.from({ length: 200_000 }, () => keysOf().join()));
  // The first two are FNV-1a's published values.
  expect([hashText('') >>> 0, hashText('a') >>> 0, ...hot]).toEqual([0x811c9dc5, 0xe40c292c, cold]);
});

describe('a name that thousands share', () => {
  const ids = Array.from({ length: 3000 }, (_, at) => `smith${at}`);
  const facts = ids.map((id, at) => [id, `skill${at % 300}`, 'yes']);
  const crowd = KbIndex.from(
    facts,
    ids.map((id) => [id, 'Smith']),
  );
  const reader = new QuestionReader(crowd, {
    ...readerOf().options,
    paths: new PathInventory(crowd.predicates.map(({ id }) => [id])),
  });
  const factsOf = (candidates) =>
    candidates.map(({ entity, path }) => [crowd.value(entity).id, path[0], 'yes']);
  const question = parseQuestion('Smith');

  it('gives a candidate for each fact, the first time and from memory', async () => {
    for (const found of await reader.candidates([question, question]))
      expect(factsOf(found).sort()).toEqual(facts.toSorted());
    expect(factsOf((await reader.candidates([question]))[0]).sort()).toEqual(facts.toSorted());
  });

  it('is narrowed to every namesake of the paths that score best', async () => {
    const rankOf = (predicate) => (Number(predicate.slice(5)) * 7) % 300;
    const [found] = await reader.candidates([question], (all) => all.map(({ path }) => -rankOf(path[0])));
    expect(factsOf(found).sort()).toEqual(facts.filter(([, predicate]) => rankOf(predicate) < 3).sort());
  });
});
