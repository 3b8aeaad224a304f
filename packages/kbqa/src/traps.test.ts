import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { train } from './index.js';

// Each file holds a question that a model which matches words loosely gets wrong.
const FILES = {
  'elements.csv': `name,symbol,discovered_by,named_by,melt
Aluminium,Al,,Humphry Davy,933
Iron,Fe,,,1811
Indium,In,Ferdinand Reich,,430
Arsenic,As,Albertus Magnus,,1090
Astatine,At,Dale Corson,,575
Nobelium,No,Georgy Flyorov,,1100
Sodium,Na,Humphry Davy,Humphry Davy,371
Oxygen,O,Carl Scheele,Antoine Lavoisier,54`,
  'products.csv': `productID,productName,unitPrice,unitsInStock
101,Chai,18,39
102,Ikura,31,12
103,Konbu,6,24`,
  'orders.csv': `orderID,orderDate,shippedDate
11007,1998-04-08,1998-04-13
11008,1998-04-09,NULL
11009,1998-04-10,1998-04-15`,
  'order_details.csv': `orderID,productID,quantity
11007,101,30
11007,102,10
11008,101,70
11009,103,12`,
  'cars.json': JSON.stringify([
    { Name: 'ford mustang', Miles_per_Gallon: 18, Year: 1971 },
    { Name: 'ford mustang gl', Miles_per_Gallon: 27, Year: 1982 },
    { Name: 'saab 99e', Miles_per_Gallon: 25, Year: 1970 },
  ]),
  'people.ttl': `@prefix : <http://example.org/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:Terah :parentOf :Abraham . :Abraham :parentOf :Isaac . :Isaac :parentOf :Jacob . :Jacob :parentOf :Joseph .
:q1 rdfs:label "Douglas Adams"@mul ; :occupation :writer ; :birthPlace :Cambridge .
:q2 rdfs:label "Douglas Adams"@en ; :occupation :painter .`,
};

const folder = await mkdtemp(join(tmpdir(), 'kbqa-traps-'));
for (const [name, text] of Object.entries(FILES)) await writeFile(join(folder, name), text);
const model = await train([folder], { threads: 2 });
afterAll(() => (model.close(), rm(folder, { recursive: true })));

const namesOf = async (question) => (await model.ask(question)).answers.map(({ name }) => name);

it.each([
  ['Who discovered oxygen?', 'Carl Scheele'],
  ['When was order 11007 shipped?', '1998-04-13'],
  ['How many units of chai are in stock?', '39'],
  ['1971 Ford Mustang mpg', '18'],
  ["Iron's melting point", '1811'],

  ['Where was Douglas Adams born?', 'Cambridge'],
  ['Who discovered In?', 'Ferdinand Reich'],
])('answers "%s"', async (question, name) => {
  expect(await namesOf(question)).toEqual([name]);
});

it.each(['Who discovered aluminium?', 'When was order 11008 shipped?'])(
  'says that "%s" is not recorded',
  async (question) => {
    expect(await model.ask(question)).toMatchObject({
      doubt: 'no-such-fact',
      reason: expect.stringContaining('not recorded'),
    });
  },
);

it.each([
  ['What colour is chai?', 'colour'],
  ["Iron's melting point in Celsius", 'Celsius'],
  ['1990 Ford Mustang mpg', '1990'],
])('declines "%s", and names the word', async (question, word) => {
  expect(await model.ask(question)).toMatchObject({
    status: 'declined',
    reason: expect.stringContaining(`"${word}"`),
  });
});

it.each(['How many chai did we sell?', 'Where is Douglas Adams?', 'Is chai iron?'])(
  'does not guess at "%s"',
  async (question) => {
    expect(await namesOf(question)).toEqual([]);
  },
);

it('follows parentOf backwards, and never gives the child', async () => {
  const { readings, answers } = await model.ask('Who is the parent of Isaac?');
  expect(readings[0].answers.map(({ name }) => name)).toEqual(['Abraham']);
  expect(answers.map(({ name }) => name)).not.toContain('Jacob');
});

it('does not give the 1971 car for the 1982 one', async () => {
  expect(await namesOf('1982 Ford Mustang mpg')).not.toEqual(['18']);
});

it('offers both people of one name', async () => {
  const { status, readings, rivals } = await model.ask("What is Douglas Adams's occupation?");
  expect(status).toBe('ambiguous');
  expect(rivals.map((position) => readings[position].answers[0].name).sort()).toEqual(['painter', 'writer']);
});

it.each([
  'what is the melting point in general',
  'as to the symbol',
  'melting point at all',
  'is there no symbol',
])('finds no element in "%s"', async (question) => {
  expect(await model.ask(question)).toMatchObject({ status: 'declined', doubt: 'no-entity' });
});
