import { expect, it } from 'vitest';
import { IndexBuilder, InputError, KbIndex, XSD } from './index.js';

const typed = (text, type) => ({ text, datatype: XSD + type });

it.each([
  ['number', ['12', '-3.5', '1,200', '1e6', 'unknown']],
  ['number', ['1200', '850', '1999', '3400']],
  ['number', [typed('7', 'nonNegativeInteger'), null, null]],
  ['date', ['1984', '2001']],
  ['date', ['2020-01-31', '2020-02-01T10:00:00Z', '1999']],
  ['date', [typed('1984', 'gYear')]],
  ['boolean', ['TRUE', 'false']],
  ['boolean', [typed('1', 'boolean')]],
  ['text', [{ text: '12' }, { text: 'chat', language: 'fr' }]],
  ['entity', ['Paris', 'Rome', '300']],
  ['entity', ['01234', '00501']],
  ['entity', [null]],
])('infers the kind %s from %j', (kind, values) => {
  const index = KbIndex.from(values.map((value, at) => [`s${at}`, 'p', value]));
  expect(index.predicates).toMatchObject([{ valueKind: kind, facts: values.length }]);
});

it('takes a numeric id for an entity when it has a name or facts', () => {
  const facts = [
    ['chai', 'supplier', '7'],
    ['chai', 'order', '10248'],
    ['10248', 'freight', 'value:1'],
  ];
  const { predicates } = KbIndex.from(facts, { 7: 'Exotic Liquids', 'value:1': '32.38' });
  expect(predicates.map(({ valueKind }) => valueKind)).toEqual(['entity', 'entity', 'number']);
});

it.each([
  ['Type', true],
  ['rdf:type', true],
  ['http://www.w3.org/1999/02/22-rdf-syntax-ns#type', true],
  ['http://www.wikidata.org/prop/direct/P31', true],
  ['instance of', true],
  ['is_a', true],
  ['isA', true],
  ['blood_type', false],
  ['music/album/release_type', false],
])('knows whether %s gives types', (predicate, givesType) => {
  expect(KbIndex.from([['x', predicate, 'y']]).predicates[0].givesType).toBe(givesType);
});

it('merges descriptions, and lists only predicates with facts', () => {
  const { predicates } = new IndexBuilder()
    .describePredicate('P19', { label: 'place of birth', aliases: ['born in', 'place of birth'] })
    .describePredicate('P20', { label: 'place of death' })
    .addFact('x', 'P19', 'y')
    .addFact('x', 'type', 'y')
    .describePredicate('P19', { label: undefined, comment: 'Where they were born.' })
    .describePredicate('type', { givesType: false })
    .build();
  expect(predicates).toMatchObject([
    { id: 'P19', label: 'place of birth', aliases: ['born in'], comment: 'Where they were born.' },
    { id: 'type', givesType: false },
  ]);
});

it('leaves a built index alone when the builder goes on', () => {
  const builder = new IndexBuilder().addFact('a', 'p', 'b');
  const first = builder.build();
  const saved = first.toBytes();
  expect(builder.addFact('c', 'q', { text: 'd' }).addName('a', 'A').build().size).toBe(2);
  expect(first.toBytes()).toEqual(saved);
});

it.each([
  ['begins with ^', (builder) => builder.addFact('a', '^p', 'b')],
  ['not a language tag', (builder) => builder.addFact('a', 'p', { text: 'b', language: 'en }' })],
  ['not an IRI', (builder) => builder.build({ base: 'my base' })],
])('refuses input that %s, and keeps none of it', (message, act) => {
  const builder = new IndexBuilder();
  expect(() => act(builder)).toThrow(InputError);
  expect(() => act(builder)).toThrow(message);
  expect(builder.build()).toMatchObject({ size: 0, entityCount: 0, predicates: [] });
});
