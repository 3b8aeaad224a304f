import { IndexBuilder, KbIndex } from '@kbqa/kb-index';
import { describe, expect, it } from 'vitest';
import { checkFit, ReadingResolver } from './index.js';

const kb = KbIndex.from(
  [
    ['ge', 'type', 'country'],
    ['ge', 'capital', 'Tbilisi'],
    ['ge', 'borders', 'Armenia'],
    ['ge', 'borders', 'Turkey'],
    ['ge', 'motto', null],
    ['ga', 'type', 'state'],
    ['ga', 'capital', 'Atlanta'],
    ['s1', 'type', 'city'],
    ['s1', 'population', '114000'],
    ['s1', 'state', 'Illinois'],
    ['s2', 'type', 'city'],
    ['s2', 'population', '169000'],
    ['s2', 'state', 'Missouri'],
  ],
  [
    ['ge', 'Georgia'],
    ['ga', 'Georgia'],
    ['s1', 'Springfield'],
    ['s2', 'Springfield'],
  ],
);

const propose = (subject, path, kind = 'values', object) => ({
  subject: kb.entity(subject),
  path,
  kind,
  probability: 0.5,
  mention: { start: 0, end: 1 },
  objects: object && [kb.entity(object)],
});
const resolve = async (...proposals) => (await new ReadingResolver(kb).resolve([proposals]))[0];
const namesOf = async (proposal) => (await resolve(proposal))[0].answers.map(({ name }) => name);

describe('ReadingResolver', () => {
  it('tells namesakes apart by type, or else by a fact that was not asked for', async () => {
    const labelsOf = async (...proposals) => (await resolve(...proposals)).map(({ label }) => label);
    expect(await labelsOf(propose('ge', ['capital']), propose('ga', ['capital']))).toEqual([
      'Georgia, a country → capital',
      'Georgia, a state → capital',
    ]);
    expect(await labelsOf(propose('s1', ['population']), propose('s2', ['population']))).toEqual([
      'Springfield, state Illinois → population',
      'Springfield, state Missouri → population',
    ]);
  });

  it('counts values, but does not take an unknown value for zero', async () => {
    expect(await namesOf(propose('ge', ['borders'], 'count'))).toEqual(['2']);
    expect(await namesOf(propose('ge', ['motto'], 'count'))).toEqual([]);
  });

  it('says no only where another value rules the asked one out', async () => {
    expect(await namesOf(propose('ge', ['borders'], 'boolean', 'Turkey'))).toEqual(['yes']);
    expect(await namesOf(propose('ge', ['capital'], 'boolean', 'Atlanta'))).toEqual(['no']);
    expect(await namesOf(propose('ge', ['borders'], 'boolean', 'Illinois'))).toEqual([]);
    expect(await namesOf(propose('ge', ['motto'], 'boolean', 'Turkey'))).toEqual([]);
  });

  it('describes a subject by its known facts', async () => {
    expect(await namesOf(propose('ga', [], 'description'))).toEqual(['type: state', 'capital: Atlanta']);
  });
});

describe('checkFit', () => {
  const ask = (subject, predicate, line) => ({
    question: '?',
    subject,
    path: [predicate],
    answers: [],
    source: `train.tsv:${line}`,
  });

  it('lists a few misfits', () => {
    const misfits = checkFit(kb, [ask('ge', 'capital', 1), ask('ge', '^borders', 2), ask('ge', 'anthem', 3)]);
    expect(misfits.map(({ id }) => id)).toEqual(['anthem']);
  });

  it('refuses a file that belongs to other facts, by file and line', () => {
    expect(() =>
      checkFit(kb, [ask('ge', 'capital', 1), ask('m.01', 'capital', 2), ask('m.02', 'capital', 3)]),
    ).toThrow(/^train\.tsv:2: the subject is not in the knowledge base: "m\.01"\. 2 of 3/);
  });
});

it("gives a bare number's unit in its label", async () => {
  const teas = new IndexBuilder()
    .addFact('Sencha', 'price', '7.90')
    .describePredicate('price', { unit: '€' })
    .build();
  const proposal = { ...propose('ge', ['price']), subject: teas.entity('Sencha') };
  const [[{ label }]] = await new ReadingResolver(teas).resolve([[proposal]]);
  expect(label).toBe('Sencha → price (€)');
});
