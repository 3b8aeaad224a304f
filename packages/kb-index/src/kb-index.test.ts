import fc from 'fast-check';
import { Store } from 'oxigraph';
import { describe, expect, it } from 'vitest';
import { IndexBuilder, iriOf, KbIndex, restrictTo, XSD } from './index.js';

const IDS = [
  'a',
  'b',
  'Star Wars: IV',
  'http://example.org/é#x',
  'http://bad/%zz[',
  '_:b0',
  'x> } #',
  '\ufeffa',
];
const PREDICATES = ['p', 'http://example.org/q', 'has part'];
const STEPS = PREDICATES.flatMap((predicate) => [predicate, `^${predicate}`]);
const LITERALS = [
  { text: 'a', datatype: `${XSD}string` },
  { text: 'a', datatype: 'http://www.w3.org/1999/02/22-rdf-syntax-ns#langString', language: 'en' },
  { text: '12', datatype: `${XSD}integer` },
  { text: '', datatype: `${XSD}string` },
  { text: '" } \\u0022 \\\\U \n\t\0🙂', datatype: `${XSD}string` },
];

const id = fc.constantFrom(...IDS);
const fact = fc.tuple(id, fc.constantFrom(...PREDICATES), fc.oneof(id, fc.constantFrom(null, ...LITERALS)));
const facts = fc.array(fact, { minLength: 1, maxLength: 60, size: 'max' });
const paths = fc.array(fc.array(fc.constantFrom(...STEPS), { maxLength: 3 }), { minLength: 4, maxLength: 4 });

const spell = (term) => (typeof term === 'string' ? term : JSON.stringify([term.text, term.datatype]));
const spellValue = (value) => spell(value.datatype ? { ...value, text: value.id } : value.id);
const distinct = (rows) => [...new Set(Array.from(rows, (row) => JSON.stringify(row)))].sort();
const entitiesOf = (index) => Array.from({ length: index.entityCount }, (_, entity) => entity);

/** Each term's steps and their targets, in plain maps. */
function reference(rows) {
  const terms = new Map();
  const link = (from, step, to) => {
    const steps = terms.get(from) ?? terms.set(from, new Map()).get(from);
    steps.set(step, new Set(steps.get(step)).add(to));
  };
  for (const [subject, predicate, object] of rows) {
    link(subject, predicate, object && spell(object));
    if (object) link(spell(object), `^${predicate}`, subject);
  }
  const follow = (subject, path) =>
    path.reduce(
      (reached, step) =>
        reached
          .flatMap((term) => [...(terms.get(term).get(step) ?? [])])
          .filter((term) => term !== null && (path.length === 1 || term !== subject)),
      [subject],
    );
  const describe = (subject) =>
    [...terms.get(subject).keys()].flatMap((step) => (step[0] === '^' ? [] : follow(subject, [step])));
  return {
    terms,
    follow: (subject, path) =>
      [...new Set(path.length > 0 ? follow(subject, path) : describe(subject))].sort(),
  };
}

describe('on any facts', () => {
  it('agrees with plain maps, after saving and opening', () => {
    fc.assert(
      fc.property(facts, paths, (rows, somePaths) => {
        const index = KbIndex.fromBytes(KbIndex.from(rows).toBytes());
        const { terms, follow } = reference(rows);
        expect([index.size, index.entityCount]).toEqual([distinct(rows).length, terms.size]);
        expect(distinct(index.facts())).toEqual(distinct(rows));
        for (const subject of entitiesOf(index)) {
          const term = spellValue(index.value(subject));
          expect(index.steps([subject])[0].sort()).toEqual([...terms.get(term).keys()].sort());
          expect(index.factCounts([subject])).toEqual([
            distinct(rows.filter((row) => row[0] === term)).length,
          ]);
          const found = index.follow(somePaths.map((path) => ({ subject, path })));
          expect(found.map((values) => values.map(spellValue).sort())).toEqual(
            somePaths.map((path) => follow(term, path)),
          );
        }
      }),
      { seed: 1 },
    );
  });

  it('writes SPARQL that gives the same answers in Oxigraph', () => {
    fc.assert(
      fc.property(facts, paths, fc.nat(), (rows, somePaths, draw) => {
        const index = KbIndex.from(rows, { a: ['Main', 'Other "name"'] });
        const store = new Store();
        store.load([...index.toNTriples()].join('\n'), { format: 'application/n-triples' });
        const object = draw % index.entityCount;
        for (const query of entitiesOf(index).flatMap((subject) =>
          somePaths.map((path) => ({ subject, path })),
        )) {
          const [values] = index.follow([query]);
          const results = store.query(index.sparql(query)).map((row) => row.get('value'));
          expect(results.map(({ value, datatype }) => [value, datatype?.value]).sort()).toEqual(
            values.map(({ id, datatype }) => [datatype ? id : iriOf(id), datatype]).sort(),
          );
          expect(store.query(index.sparql(query, 'count'))[0].get('count').value).toBe(`${values.length}`);
          expect(store.query(index.sparql(query, { object }))).toBe(index.reach(query).includes(object));
        }
      }),
      { seed: 1, numRuns: 25 },
    );
  });

  it('restricted to some predicates, gives what an index of their facts alone gives', async () => {
    await fc.assert(
      fc.asyncProperty(facts, paths, fc.subarray(PREDICATES), async (rows, somePaths, allowed) => {
        const index = KbIndex.from(rows);
        const view = restrictTo(index, new Set(allowed));
        const alone = KbIndex.from(rows.filter(([, predicate]) => allowed.includes(predicate)));
        const store = new Store();
        store.load([...index.toNTriples()].join('\n'), { format: 'application/n-triples' });
        for (const [id] of rows) {
          const [subject, same] = [index.entity(id), alone.entity(id)];
          const isThere = same !== undefined && !alone.value(same).datatype;
          expect((await view.steps([subject]))[0].sort()).toEqual(
            isThere ? alone.steps([same])[0].sort() : [],
          );
          const found = await view.follow([[], ...somePaths].map((path) => ({ subject, path })));
          [[], ...somePaths].forEach((path, at) => {
            const expected = isThere ? alone.follow([{ subject: same, path }])[0] : [];
            expect(found[at].map(spellValue).sort()).toEqual(expected.map(spellValue).sort());
          });
          expect(store.query(view.sparql({ subject, path: [] }))).toHaveLength(found[0].length);
        }
      }),
      { seed: 1, numRuns: 25 },
    );
  });

  it('adds and removes facts in a new index', () => {
    // The id "a" would also remove the literal "a".
    const removals = facts.map((rows) => rows.filter(([, , object]) => object !== 'a'));
    fc.assert(
      fc.property(facts, facts, removals, (rows, add, remove) => {
        const index = KbIndex.from(rows);
        const kept = rows.filter((row) => !distinct(remove).includes(JSON.stringify(row)));
        expect(distinct(index.withChanges({ add, remove }).facts())).toEqual(distinct([...kept, ...add]));
        expect(distinct(index.facts())).toEqual(distinct(rows));
      }),
      { seed: 1, numRuns: 40 },
    );
  });
});

it('follows a fact back to its own subject, but never a chain', () => {
  const index = KbIndex.from([
    ['Singapore', 'capital', 'Singapore'],
    ['Singapore', 'language', 'Malay'],
    ['Brunei', 'language', 'Malay'],
  ]);
  const ids = (...path) =>
    index.follow([{ subject: index.entity('Singapore'), path }])[0].map(({ id }) => id);
  expect(ids('capital')).toEqual(['Singapore']);
  expect(ids('capital', 'language')).toEqual([]);
  expect(ids('language', '^language')).toEqual(['Brunei']);
  expect(ids('anthem')).toEqual([]);
});

it('walks a hub, with more predicates than 16 bits can number', () => {
  const count = 70_000;
  const rows = Array.from({ length: count }, (_, at) => [
    ['hub', 'member', `e${at}`],
    [`e${at}`, `p${at}`, 'end'],
  ]);
  const index = KbIndex.from([...rows.flat(), ['hub', 'last', null]]);
  const subject = index.entity('hub');
  expect(index.steps([subject])).toEqual([['member', 'last']]);
  expect(index.reach({ subject, path: ['member'] })).toHaveLength(count);
  expect(index.follow([{ subject, path: ['member', `p${count - 1}`] }])).toEqual([
    [{ id: 'end', name: 'end' }],
  ]);
});

it('finds a literal by its text only when no entity has that id', () => {
  const index = KbIndex.from([
    ['x', 'says', { text: 'Paris' }],
    ['x', 'says', { text: 'Rome', language: 'EN_gb' }],
    ['x', 'visits', 'Paris'],
  ]);
  expect(index.value(index.entity('Paris'))).toEqual({ id: 'Paris', name: 'Paris' });
  expect(index.value(index.entity('Rome')).language).toBe('en-gb');
  expect(index.entity('Oslo')).toBeUndefined();
  expect(() => index.value(99)).toThrow('no entity numbered 99');
});

it('gives each type once', () => {
  const index = KbIndex.from([
    ['x', 'type', 'Film'],
    ['x', 'is_a', 'Film'],
    ['x', 'is_a', 'Work'],
    ['y', 'genre', 'Drama'],
  ]);
  const types = index.types([index.entity('x'), index.entity('y')]);
  expect(types.map((values) => values.map(({ id }) => id))).toEqual([['Film', 'Work'], []]);
});

it('spreads the subjects of a step over all of them', () => {
  const index = KbIndex.from(Array.from({ length: 100 }, (_, at) => [`e${at}`, 'in', 'set']));
  const ids = (step, limit) => index.subjects(step, limit).map((entity) => index.value(entity).id);
  expect(ids('in', 4)).toEqual(['e0', 'e25', 'e50', 'e75']);
  expect([ids('^in', Infinity), ids('out', 4), ids('in', 0)]).toEqual([['set'], [], []]);
});

it('keeps names, descriptions and the base through a change', () => {
  const index = new IndexBuilder()
    .addFact('p1', 'price', { text: '18', datatype: `${XSD}integer` })
    .addName('p1', 'Chai')
    .addName('_:b', 'a box', { searchable: false })
    .describePredicate('price', { unit: 'EUR' })
    .build({ base: 'https://example.org/' })
    .withChanges({
      remove: [['p1', 'price', '18']],
      add: [['p2', 'price', '19']],
      names: { p1: 'Tea', p2: 'Chang' },
    });
  expect(index.predicates).toMatchObject([{ id: 'price', unit: 'EUR', facts: 1 }]);
  expect([...index.toNTriples()].sort()).toEqual([
    '<https://example.org/p1> <http://www.w3.org/2000/01/rdf-schema#label> "Chai" .',
    '<https://example.org/p1> <http://www.w3.org/2004/02/skos/core#altLabel> "Tea" .',
    '<https://example.org/p2> <http://www.w3.org/2000/01/rdf-schema#label> "Chang" .',
    '<https://example.org/p2> <https://example.org/price> <https://example.org/19> .',
  ]);
  expect([index.value(index.entity('_:b')).name, index.names.find('abox')]).toEqual(['a box', undefined]);
});

it('exports no name that would pass for a fact', () => {
  const index = KbIndex.from([['x', 'http://www.w3.org/2000/01/rdf-schema#label', { text: 'One' }]], {
    x: 'Two',
  });
  expect([...index.toNTriples()]).toHaveLength(1);
});
