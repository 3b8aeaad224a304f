import { importSources } from '@kbqa/kb-import';
import { invert } from '@kbqa/kb-index';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { EX, LIBRARY } from '../test/library.js';
import { startOxigraph } from '../test/oxigraph-server.js';
import { GRAPH, skipVirtuoso, startVirtuoso } from '../test/virtuoso-server.js';
import { connect, SparqlKnowledgeBase } from './index.js';

const importLibrary = async (options) =>
  (await importSources([{ name: 'library.ttl', content: new TextEncoder().encode(LIBRARY) }], options)).index;

/** Blank nodes have no lasting id, and neither side promises the other's order. */
const comparable = (values) =>
  values
    .map((value) =>
      JSON.stringify({ ...value, id: value.id.replace(/^_:.*/, '_:') }, [
        'id',
        'name',
        'datatype',
        'language',
      ]),
    )
    .sort();
const byId = (one, other) => one.id.localeCompare(other.id);

describe.each([
  { name: 'Oxigraph', start: startOxigraph, skip: false },
  { name: 'Virtuoso', start: startVirtuoso, skip: skipVirtuoso },
])('on $name with a cap of 100 rows', ({ name, start, skip }) => {
  if (skip) return it.skip('needs .ci/install-virtuoso');
  let endpoint, local, remote, ids;
  const on = (kb, id, ...path) => ({ subject: kb.entity(id), path });
  const entitiesOf = (kb) => ids.map((id) => kb.entity(id));

  beforeAll(async () => {
    endpoint = await start(LIBRARY, { rowCap: 100 });
    local = await importLibrary();
    remote = SparqlKnowledgeBase.fromFiles((await connect(endpoint.url)).toFiles());
    ids = Array.from({ length: local.entityCount }, (_, entity) => entity)
      .filter((entity) => local.names.isNamed(entity) || !local.value(entity).datatype)
      .map((entity) => local.value(entity).id)
      .filter((id) => !id.startsWith('_:') && !/(copy|book|Volume |^1)\d\d/.test(id));
  });
  afterAll(() => endpoint?.stop());

  it('has the names and predicates of a local index', () => {
    const names = (kb) => entitiesOf(kb).map((entity) => [kb.value(entity), kb.names.spellings(entity)]);
    expect(names(remote)).toEqual(names(local));
    expect(remote.predicates.toSorted(byId)).toEqual(local.predicates.toSorted(byId));
    expect(remote.predicates.find(({ id }) => id === `${EX}writtenBy`).label).toBe('author');
  });

  it('gives the steps, types and numbers of facts of a local index', async () => {
    const lookUp = async (kb) => ({
      steps: (await kb.steps(entitiesOf(kb))).map((steps, at) => [ids[at], steps.toSorted()]),
      types: (await kb.types(entitiesOf(kb))).map(comparable),
      counts: await kb.factCounts(entitiesOf(kb)),
    });
    expect(await lookUp(remote)).toEqual(await lookUp(local));
  });

  it('follows every step, and every pair of steps from some entities, as a local index does', async () => {
    const steps = local.predicates.flatMap(({ id }) => [id, invert(id)]);
    const single = ids.flatMap((id) => local.steps([local.entity(id)])[0].map((step) => [id, step]));
    const double = [
      `${EX}ada`,
      `${EX}book1`,
      'Shelf 2',
      'Osez',
      'Allez',
      'Think',
      'plain',
      'Imagine',
      `${EX}london`,
    ]
      .flatMap((id) => steps.flatMap((first) => steps.map((second) => [id, first, second])))
      .filter((query) => local.follow([on(local, ...query)])[0].length > 0);
    const empty = [
      [`${EX}ada`, `${EX}pages`],
      ['Shelf 2', `${EX}pages`],
      [`${EX}ada`, 'no such predicate'],
    ];
    const queries = [...single, ...double, ...empty, ...ids.map((id) => [id])];
    const answers = async (kb) =>
      (await kb.follow(queries.map((query) => on(kb, ...query)))).map((values, at) => [
        queries[at],
        comparable(values),
      ]);
    expect(double.length).toBeGreaterThan(30);
    const expected = await answers(local);
    for (const [at, answer] of (await answers(remote)).entries()) expect(answer).toEqual(expected[at]);
    const pages = await remote.followPage(
      double.map((query) => on(remote, ...query)),
      { offset: 0, limit: 1 },
    );
    expect(pages.map(({ total }) => total)).toEqual(
      double.map((query) => local.reach(on(local, ...query)).length),
    );
    // A store plans a query for one subject differently.
    for (const query of double.filter(([id]) => !id.startsWith(EX))) {
      const [values] = await remote.follow([on(remote, ...query)]);
      expect(comparable(values), query.join(' ')).toEqual(comparable(local.follow([on(local, ...query)])[0]));
    }
  });

  it('pages short and long answers in a stable order', async () => {
    const queries = [
      on(remote, `${EX}library`, `${EX}holds`),
      on(remote, `${EX}ada`, `^${EX}writtenBy`),
      on(remote, `${EX}ada`, `${EX}pages`),
    ];
    const pages = await Promise.all(
      [0, 30, 1090].map((offset, at) => remote.followPage(queries, { offset, limit: [30, 1060, 50][at] })),
    );
    const whole = await remote.follow(queries);
    expect(pages[2].map(({ total }) => total)).toEqual([1100, 44, 0]);
    expect(queries.map((_, at) => pages.flatMap((page) => page[at].values))).toEqual(whole);
    expect(await remote.followPage([queries[0]], { offset: 2000, limit: 5 })).toEqual([
      { values: [], total: 1100 },
    ]);
  });

  it('samples named subjects, the same at every call', async () => {
    const sample = async (kb, step, limit) =>
      (await kb.subjects(step, limit)).map((entity) => kb.value(entity).id);
    for (const step of [
      `${EX}pages`,
      `^${EX}pages`,
      `^${EX}holds`,
      `^${EX}alive`,
      `^${EX}luckyNumber`,
      `^${EX}motto`,
    ]) {
      const all = await sample(local, step, Infinity);
      expect((await sample(remote, step, Infinity)).sort()).toEqual(all.sort());
      const some = await sample(remote, step, 110);
      expect(new Set(some).size).toBe(Math.min(110, all.length));
      expect(all).toEqual(expect.arrayContaining(some));
      expect(await sample(remote, step, 110)).toEqual(some);
    }
  });

  it('writes SPARQL that gives its answers', async () => {
    const run = async (query) => {
      const headers = { accept: 'application/sparql-results+json' };
      return (
        await fetch(endpoint.url, { method: 'POST', headers, body: new URLSearchParams({ query }) })
      ).json();
    };
    const selected = async (query) =>
      (await run(remote.sparql(query))).results.bindings.map(({ value }) => value.value).sort();
    const queries = [
      on(remote, `${EX}ada`, `${EX}motto`),
      on(remote, `${EX}ada`, `${EX}knows`, `${EX}knows`),
      on(remote, `${EX}grace`, `${EX}knows`, `${EX}motto`),
      on(
        remote,
        ids.find((id) => id.includes('$&')),
        `^${EX}note`,
      ),
    ];
    for (const [at, values] of (await remote.follow(queries)).entries()) {
      expect(await selected(queries[at])).toEqual(values.map(({ id }) => id).sort());
      const { results } = await run(remote.sparql(queries[at], 'count'));
      expect(results.bindings[0].count.value).toBe(String(values.length));
    }
    expect(await selected(on(remote, `${EX}book0`))).toEqual(['100', 'Shelf 0', `${EX}Book`, `${EX}ada`]);
    // This Virtuoso does not give the result of an ASK in the standard form.
    if (name === 'Virtuoso') return;
    const knows = async (id) =>
      (await run(remote.sparql(queries[1], { object: remote.entity(EX + id) }))).boolean;
    expect([await knows('Émile_Zola'), await knows('ada')]).toEqual([true, false]);
  });

  it('prefers the languages that a local index does', async () => {
    const options = { languages: ['fr', 'ru'], graphs: name === 'Virtuoso' ? [GRAPH] : [] };
    const look = async (kb) => [
      kb.value(kb.entity(`${EX}ada`)).name,
      (await kb.follow(['ada', 'grace'].map((id) => on(kb, EX + id, `${EX}motto`)))).map(comparable),
    ];
    const expected = await look(await importLibrary({ languages: options.languages }));
    expect(expected[0]).toBe('Ада Лавлейс');
    expect(await look(await connect(endpoint.url, options))).toEqual(expected);
  });

  it('shows a changed fact, and names an entity that is new', async () => {
    const author = async () => (await remote.follow([on(remote, `${EX}book3`, `${EX}writtenBy`)]))[0];
    expect(await author()).toEqual([{ id: `${EX}ada`, name: 'Ada Lovelace' }]);
    await endpoint.update(`DELETE DATA { <${EX}book3> <${EX}writtenBy> <${EX}ada> }`);
    await endpoint.update(
      `INSERT DATA { <${EX}book3> <${EX}writtenBy> <${EX}n1> . <${EX}n1> <http://xmlns.com/foaf/0.1/name> "Mary Shelley" }`,
    );
    expect(await author()).toEqual([{ id: `${EX}n1`, name: 'Mary Shelley' }]);
  });
});
