import { KbIndex } from '@kbqa/kb-index';
import { distance } from 'fastest-levenshtein';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  closestSpan,
  contextOf,
  createCandidateGenerator,
  findMentions,
  nGrams,
  parseQuestion,
  spread,
  PathInventory,
  Usage,
} from './index.js';

const names = {
  nyc: ['New York City', 'New York', 'York City'],
  ny: 'New York',
  york: 'York',
  paris: 'Paris',
  'paris-tx': 'Paris',
  order: 'Order 11008',
  rocky: 'Rocky II',
  indium: ['Indium', 'In'],
  spice: "Chef Anton's Cajun Seasoning",
  berry: 'Blueberry',
  za: 'South Africa',
  africa: 'Africa',
  beijing: '北京',
};
const kb = KbIndex.from(
  [
    ...Object.keys(names).map((id) => [id, 'size', '1']),
    ['paris', 'in', 'France'],
    ['paris-tx', 'in', 'Texas'],
    ['ny', 'capital', 'Albany'],
  ],
  names,
);
const harmless = new Set(['how', 'is', 'what', 'the', 'of', 'in', 'big', 'size']);
const forgivingly = (question) =>
  findMentions(question, kb.names, { usage: new Usage(), harmless, forgiving: true });

async function candidatesOf(text, options) {
  const question = parseQuestion(text);
  const [candidates] = await createCandidateGenerator(kb, options)([question]);
  return candidates.map(({ entity, path, mention }) => ({
    id: kb.value(entity).id,
    path: path.join(' '),
    match: mention.match,
    context: contextOf(question.words, mention).join(' '),
  }));
}
const subjectsOf = async (text) => [
  ...new Set(
    (await candidatesOf(text, { findMentions: forgivingly, qualifiers: true })).map(
      ({ id, match }) => `${id} ${match}`,
    ),
  ),
];

describe("the paper's candidates", () => {
  it('pairs every n-gram entity with its own predicates', async () => {
    const found = await candidatesOf('How big is New York?');
    expect(found.map(({ id, path }) => `${id} ${path}`).sort()).toEqual([
      'ny capital',
      'ny size',
      'nyc size',
      'york size',
    ]);
    expect(found.find(({ id }) => id === 'york').context).toBe('how big is new <flag>');
  });

  it('masks the n-gram nearest to the name where several name one entity', async () => {
    const found = await candidatesOf('how big is new york city');
    expect(found.filter(({ id }) => id === 'nyc').map(({ context }) => context)).toEqual([
      'how big is <flag>',
    ]);
  });

  it('finds the span at the least Levenshtein distance', () => {
    const words = fc.array(fc.stringMatching(/^[abc]{1,4}$/), { minLength: 1, maxLength: 6 });
    fc.assert(
      fc.property(words, words, (typed, name) => {
        const question = parseQuestion(typed.join(' '));
        const spans = nGrams(question, 6);
        const edits = ({ start, end }) => distance(typed.slice(start, end).join(''), name.join(''));
        expect(edits(closestSpan(question, name, spans))).toBe(Math.min(...spans.map(edits)));
      }),
      { seed: 1 },
    );
  });

  it('offers inverse steps and chains where the inventory has them', async () => {
    const paths = new PathInventory([['^in'], ['^in', 'size'], ['capital']]);
    expect((await candidatesOf('towns of texas', { paths })).map(({ path }) => path)).toEqual([
      '^in',
      '^in size',
    ]);
  });

  it('keeps few of very many namesakes, but never the only one with a predicate', async () => {
    const ids = Array.from({ length: 500 }, (_, at) => `smith${at}`);
    const crowd = KbIndex.from(
      [...ids.map((id) => [id, 'age', '1']), ['smith499', 'title', 'Sir']],
      ids.map((id) => [id, 'Smith']),
    );
    const [found] = await createCandidateGenerator(crowd)([parseQuestion('smith')]);
    const subjectsOf = (predicate) =>
      spread(found).flatMap(({ entity, path }) => (path[0] === predicate ? crowd.value(entity).id : []));
    expect(subjectsOf('age')).toEqual(ids.slice(0, 24));
    expect(subjectsOf('title')).toEqual(['smith499']);
  });
});

describe('forgiving mentions', () => {
  it.each([
    ['how big is NEW-YORK', 'ny exact'],
    ['how big is newyork', 'ny exact'],
    ['how big is Pâris', 'paris exact'],
    ["what is york's size", 'york exact'],
    ['size of blueberries', 'berry inflected'],
    ['size of bluebrery', 'berry typo'],
    ['size of cajun seasoning', 'spice partial'],
    ['北京有多大', 'beijing exact'],
    ['the size of In', 'indium exact'],
  ])('finds the name in "%s"', async (text, subject) => {
    expect(await subjectsOf(text)).toContain(subject);
  });

  it.each([
    ['size of order 11009', 'order typo'],
    ['size of rocky iv', 'rocky typo'],
    ['size of africa', 'za partial'],
    ['what is the size in kelvin', 'indium exact'],
  ])('does not take "%s" for %s', async (text, subject) => {
    expect(await subjectsOf(text)).not.toContain(subject);
  });

  it('picks a namesake by a value beside the name', async () => {
    expect((await subjectsOf('size of Paris, Texas')).filter((each) => each.endsWith('qualified'))).toEqual([
      'paris-tx qualified',
    ]);
  });
});
