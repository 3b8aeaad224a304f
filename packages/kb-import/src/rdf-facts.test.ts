import { XSD } from '@kbqa/kb-index';
import { Parser, Store } from 'n3';
import { expect, test } from 'vitest';
import { imported, view } from '../fixtures/imported.js';
import { importSources } from './index.js';

const PREFIXES = `@prefix : <e:> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
  @prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
  @prefix foaf: <http://xmlns.com/foaf/0.1/> . @prefix schema: <http://schema.org/> .\n`;
const TYPE = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#type';
const turtle = (text, options = {}) => imported({ 'kb.ttl': PREFIXES + text }, options);

const TRIPLE = `<http://e.org/a> <http://e.org/size> "3"^^<${XSD}integer>`;

test.each([
  ['a.nt', `${TRIPLE} .`],
  ['a.nq', `${TRIPLE} <e:g> .`],
  ['a.trig', `<e:g> { ${TRIPLE} }`],
  ['a.owl', `@prefix : <http://e.org/> . :a :size 3 .`],
  ['a.jsonld', '{ "@id": "http://e.org/a", "http://e.org/size": 3 }'],
  ['a.json', '{ "@context": { "@vocab": "http://e.org/" }, "@id": "http://e.org/a", "size": 3 }'],
  [
    'a.rdf',
    `<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://e.org/">
     <r:Description r:about="http://e.org/a"><size r:datatype="${XSD}integer">3</size></r:Description></r:RDF>`,
  ],
])('reads a typed literal from %s', async (name, content) => {
  const { index } = await imported({ [name]: content });
  expect([...index.facts()]).toEqual([
    ['http://e.org/a', 'http://e.org/size', { text: '3', datatype: `${XSD}integer` }],
  ]);
});

test('reads RDF/JS stores, sources and streams', async () => {
  const store = new Store(new Parser().parse(`${TRIPLE} .`));
  const source = { match: () => store.match() };
  for (const quads of [store, source, store.match(), [...store]]) {
    expect(view((await importSources([{ quads }])).index).ask('http://e.org/a', 'http://e.org/size')).toEqual(
      ['3'],
    );
  }
});

test("reads schema.org's context without fetching it", async () => {
  const kb = await imported({
    'a.jsonld': '{ "@context": "https://schema.org", "id": "e:a", "type": "Person", "name": "Ann" }',
  });
  expect(kb.find('ann')).toEqual(['e:a']);
  expect(kb.ask('e:a', TYPE)).toEqual(['Person']);
});

test('prefers the chosen language, then mul, then any other', async () => {
  const text = `:x :sees :a, :b, :c . :a rdfs:label "Hund"@de, "dog"@en-GB ; :says "wau"@de, "woof"@en .
    :b rdfs:label "Адамс"@ru, "Adams"@mul ; skos:altLabel "DNA"@en . :c rdfs:label "kissa"@fi .`;
  const english = await turtle(text);
  expect(english.ask('e:x', 'e:sees')).toEqual(['Adams', 'dog', 'kissa']);
  expect([english.ask('e:a', 'e:says'), english.find('dna'), english.find('hund')]).toEqual([
    ['woof'],
    ['e:b'],
    [],
  ]);
  const german = await turtle(text, { languages: ['de', 'en'] });
  expect([german.ask('e:x', 'e:sees'), german.ask('e:a', 'e:says')]).toEqual([
    ['Adams', 'Hund', 'kissa'],
    ['wau'],
  ]);
});

test('names the unlabelled by their IRIs, but not pages, copies or blank nodes', async () => {
  const bell = 'http://e.org/Chris_B%C3%A9ll_(musician)';
  const kb =
    await turtle(`<${bell}> foaf:page <http://w.org/Chris_Bell> ; owl:sameAs <http://x.org/Chris_Bell> ;
    :home [ a :House ], [ rdfs:label "Ardent" ] . :p foaf:givenName "Jody" ; foaf:familyName "Stephens" .`);
  expect(kb.find('chris bell')).toEqual([bell]);
  expect(kb.ask(bell, 'e:home')).toEqual(['(unnamed House)', 'Ardent']);
  expect([kb.find('unnamed house'), kb.find('ardent').length, kb.find('jody stephens')]).toEqual([
    [],
    1,
    ['e:p'],
  ]);
});

test('keeps the blank nodes of two files apart, under ids that repeat', async () => {
  const files = { 'a.nt': '_:x <e:p> "1" .', 'b.ttl': '_:x <e:p> "2" . [] <e:p> "3" .' };
  const kb = await imported(files);
  expect(new Set([...kb.index.facts()].map(([subject]) => subject)).size).toBe(3);
  expect((await imported(files)).facts()).toEqual(kb.facts());
});

test('follows declarations, wherever they stand and through cycles', async () => {
  const kb = await turtle(`:abraham :fatherOf :isaac ; a :Man ; :called "Abram" .
    :fatherOf rdfs:subPropertyOf :parentOf . :childOf owl:inverseOf :parentOf ; rdfs:label "offspring of" .
    :parentOf rdfs:subPropertyOf :kin . :kin a owl:SymmetricProperty . :called rdfs:subPropertyOf rdfs:label .
    :Man rdfs:subClassOf :Human . :Human rdfs:subClassOf :Man, :Mortal, owl:Thing .`);
  expect([kb.ask('e:isaac', 'e:childOf'), kb.ask('e:isaac', 'e:kin')]).toEqual([['Abram'], ['Abram']]);
  expect(kb.ask('e:isaac', 'e:parentOf')).toEqual([]);
  expect(kb.ask('e:abraham', TYPE)).toEqual(['Human', 'Man', 'Mortal']);
  expect([kb.predicate('e:childOf').label, kb.find('offspring of')]).toEqual(['offspring of', []]);
});

test('gives the members of a list, and keeps facts about a list', async () => {
  const kb = await turtle(':book :by (:ann :bob) . (1 2) :sum 3 .');
  expect(kb.ask('e:book', 'e:by')).toEqual(['ann', 'bob']);
  expect(kb.predicate('e:sum').facts).toBe(1);
});

test('reads only the chosen graphs, and refuses one that is not there', async () => {
  const files = { 'a.trig': '<e:a> <e:p> 0 . <e:g> { <e:a> <e:p> 1 } <e:h> { <e:a> <e:p> 2 }' };
  expect((await imported(files, { graphs: ['default', 'e:h'] })).ask('e:a', 'e:p')).toEqual(['0', '2']);
  await expect(imported(files, { graphs: ['e:x'] })).rejects.toThrow('Found: default, e:g, e:h');
});

test('infers nothing from a private predicate', async () => {
  const kb = await turtle(':a :alias "Zorro" ; :age 3 . :alias rdfs:subPropertyOf rdfs:label .', {
    mapping: { predicates: { 'e:alias': { private: true }, 'e:age': { unit: 'years' } } },
  });
  expect(Buffer.from(kb.index.toBytes()).toString('latin1')).not.toMatch(/zorro/i);
  expect(kb.predicate('e:age').unit).toBe('years');
});

test("keeps Wikidata's direct claims, worded by their properties", async () => {
  const [wd, wdt] = ['http://www.wikidata.org/entity/', 'http://www.wikidata.org/prop/direct/'];
  const kb =
    await turtle(`@prefix wd: <${wd}> . @prefix wdt: <${wdt}> . @prefix wb: <http://wikiba.se/ontology#> .
    @prefix p: <http://www.wikidata.org/prop/> . @prefix psv: <http://www.wikidata.org/prop/statement/value/> .
    <https://en.wikipedia.org/wiki/Ann> schema:about wd:Q1 ; schema:name "Ann"@en .
    wd:Q1 a wb:Item ; rdfs:label "Ann"@mul ; wdt:P2048 1.96 ; wdt:P22 [] ; p:P2048 <${wd}statement/Q1-a> .
    <${wd}statement/Q1-a> a wb:Statement ; psv:P2048 _:value . _:value wb:quantityUnit wd:Q2 .
    wd:Q2 rdfs:label "metre"@en . wd:P2048 rdfs:label "height"@en ; skos:altLabel "stature"@en .`);
  expect([kb.find('ann'), kb.find('height'), kb.ask(`${wd}Q1`, `${wdt}P22`)]).toEqual([[`${wd}Q1`], [], []]);
  expect(kb.index.predicates.map(({ label }) => label).sort()).toEqual(['height', 'label', 'p22']);
  expect(kb.predicate(`${wdt}P2048`)).toMatchObject({ aliases: ['stature'], unit: 'metre' });
});

test.each([
  ['alone', ''],
  ['beside another list', ':film :by (:ann ()) .'],
])('gives no fact for an empty list %s', async (_, more) => {
  const kb = await turtle(`:book :by () ; :pages 3 . ${more}`);
  expect(kb.ask('e:book', 'e:by')).toEqual([]);
  expect(kb.facts().join()).not.toContain('nil');
});
