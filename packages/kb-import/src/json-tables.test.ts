import { expect, test } from 'vitest';
import { imported } from '../fixtures/imported.js';

const json = (value) => imported({ 'people.json': JSON.stringify(value) });
const PEOPLE = [
  { name: 'Ann', age: 31 },
  { name: 'Bob', age: null },
];
const LINES = PEOPLE.map((person) => JSON.stringify(person)).join('\n');

test.each([
  ['people.json', JSON.stringify(PEOPLE)],
  ['people.json', JSON.stringify({ count: 2, data: PEOPLE })],
  ['export.json', JSON.stringify({ people: PEOPLE })],
  ['people.json', JSON.stringify({ Ann: { age: 31 }, Bob: { age: null } })],
  ['people.json', '[["name", "age"], ["Ann", 31], ["Bob", null]]'],
  ['people.json', '// staff\n[{ "name": "Ann", "age": 31 }, { "name": "Bob" },]'],
  ['people.json', LINES],
  ['people.jsonl', LINES],
])('reads %s as the same table in CSV: %j', async (name, content) => {
  const csv = await imported({ 'people.csv': 'name,age\nAnn,31\nBob,' });
  expect((await imported({ [name]: content })).facts()).toEqual(csv.facts());
});

test('flattens objects, spreads lists, and makes nested records entities', async () => {
  const rex = { name: 'Rex', age: 3 };
  const kb = await json([
    {
      name: 'Ann',
      home: { city: 'Rome' },
      tags: ['a', 'b'],
      position: [9, 1.5, 9],
      pets: [rex, { name: 'Tom' }],
    },
    { name: 'Bob', pets: [rex] },
  ]);
  expect([kb.ask('person/Ann', 'home.city'), kb.predicate('home.city').label]).toEqual([
    ['Rome'],
    'home city',
  ]);
  expect([kb.ask('person/Ann', 'tags'), kb.ask('person/Ann', 'position')]).toEqual([
    ['a', 'b'],
    ['9, 1.5, 9'],
  ]);
  expect([kb.ask('pet/Rex', '^pets'), kb.ask('pet/Rex', 'age')]).toEqual([['Ann', 'Bob'], ['3']]);
});

test('reads an object whose keys are data as a list', async () => {
  const kb = await json(
    Array.from({ length: 30 }, (_, at) => ({ name: `P${at}`, speaks: { [`l${at}`]: `Tongue ${at}` } })),
  );
  expect(kb.ask('person/P7', 'speaks')).toEqual(['Tongue 7']);
});

test('links lists of ids, and loses no digit of a long one', async () => {
  const kb = await imported({
    'tags.json': '[{ "id": 9007199254740993, "name": "new" }, { "id": 9007199254740992, "name": "old" }]',
    'posts.json': '[{ "title": "Hi", "tagIds": [9007199254740993], "__proto__": "x" }]',
  });
  expect([kb.ask('post/Hi', 'tagIds'), kb.ask('post/Hi', '__proto__')]).toEqual([['new'], ['x']]);
});

test('reads records of subject, predicate and object as triples', async () => {
  const kb = await json([{ object: ['Bob', 'Cy'], subject: 'Ann', predicate: 'knows' }]);
  expect(kb.facts()).toEqual(['["Ann","knows","Bob"]', '["Ann","knows","Cy"]']);
});

test('keeps the key that a record stands under, beside a field called "key"', async () => {
  const kb = await json({ ann: { name: 'Ann', key: 'k1' }, bob: { name: 'Bob', key: 'k2' } });
  expect(kb.ask('person/ann', 'key')).toEqual(['ann']);
  expect(kb.ask('person/ann', 'key_2')).toEqual(['k1']);
});
