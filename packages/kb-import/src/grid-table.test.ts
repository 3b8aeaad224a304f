import { expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { imported } from '../fixtures/imported.js';

const HEADER = 'name,price,made';
const BODY = 'Chai,1234.5,2020-01-13\nTofu,19,2021-02-03';
const factsOf = async (text, options = {}) => (await imported({ 'products.csv': text }, options)).facts();
const clean = await factsOf(`${HEADER}\n${BODY}`);

test.each([
  ['a title and export details', `Price list,,\nExported:,2024-01-01,\n\n${HEADER}\n${BODY}`],
  ['group names', `What,Sales,\n${HEADER}\n${BODY}`],
  ['totals and a footnote', `${HEADER}\n${BODY}\nTotal,1253.5,\n\nPrices include tax`],
  ['a repeated header', `${HEADER}\n${BODY.replace('\n', `\n${HEADER}\n`)}`],
  ["a data frame's index", `,${HEADER}\n0,${BODY.replace('\n', '\n1,')}`],
  ["Excel's separator line", `sep=|\n${HEADER}\n${BODY}`.replaceAll(',', '|')],
  ['German spelling', 'name;price;made\nChai;1.234,5;13.01.2020\nTofu;19;03.02.2021'],
  ['American spelling', `${HEADER}\nChai,"1,234.5",1/13/2020\nTofu,19.0,2/3/2021`],
  ['month names and exponents', `${HEADER}\nChai,1.2345E+03,13 Jan 2020\nTofu,1.9e1,"February 3, 2021"`],
  ['currency signs', `${HEADER}\nChai,$1234.5,2020-01-13\nTofu,$19,2021-02-03`],
  ['a row of units', `${HEADER}\n,USD,\n${BODY}`],
])('gives the same facts with %s', async (_, text) => expect(await factsOf(text)).toEqual(clean));

test('keeps ambiguous numbers and dates as written until a mapping settles them', async () => {
  const files = { 'products.csv': 'name;price;made\nChai;1,234;01/02/2020' };
  const read = (kb) => [...kb.ask('product/Chai', 'price'), ...kb.ask('product/Chai', 'made')];
  const unsettled = await imported(files);
  expect(read(unsettled)).toEqual(['1,234', '01/02/2020']);
  expect(unsettled.notes).toMatch(
    /price is kept as written.*"decimal".*\n.*made is kept as written.*"dateOrder"/,
  );
  const mapping = { tables: { products: { decimal: ',', dateOrder: 'day-first' } } };
  expect(read(await imported(files, { mapping }))).toEqual(['1.234', '2020-02-01']);
});

test('takes NA for unknown among numbers, and for a name among text', async () => {
  const kb = await imported({ 'countries.csv': 'name,code,area\nNamibia,NA,NA\nChad,TD,12' });
  expect([kb.ask('country/NA', 'code'), kb.ask('country/NA', 'area')]).toEqual([['NA'], []]);
});

test('reads the sheets of a workbook as tables, but not its cover', async () => {
  const date = (text) => ({ value: new Date(text), type: Date, format: 'yyyy-mm-dd' });
  const products = [
    HEADER.split(','),
    ['Chai', 1234.5, date('2020-01-13')],
    ['Tofu', 19, date('2021-02-03')],
  ];
  const bytes = await writeWorkbook([
    { sheet: 'Start', data: [['Exported from the shop today'], ['Do not edit']] },
    { sheet: 'Products', data: products },
  ]).toBuffer();
  expect((await imported({ 'book.xlsx': bytes })).facts()).toEqual(clean);
});

test.each([
  ['no header', 'Ann,knows,Bob'],
  ['a header', 'subject,predicate,object\nAnn,knows,Bob'],
  ['a title and another order', 'Friends\nobject;relation;subject\nBob;knows;Ann'],
  ['a repeated subject', 'Ann,Born In,Rome\nAnn,knows,Bob'],
  ['a repeated predicate', 'cy\tknows\tdi\nAnn\tknows\tBob'],
])('reads triples with %s', async (_, text) => {
  expect((await imported({ 'graph.csv': text })).facts()).toContain('["Ann","knows","Bob"]');
});

test.each([
  'fruit,colour,weight\napple,red,1\nlime,green,2',
  'fruit\tcolour\torigin\napple\tred\tAsia\nlime\tgreen\tPeru',
  'fruit,skin_colour,grown_in\napple,red,asia\nlime,green,peru',
  'Fruit,Colour,Origin\napple,red,Asia\nlime,red,Peru',
])('reads three columns with a header as entities: %j', async (text) => {
  expect((await imported({ 'fruits.csv': text })).ask('fruit/apple', 'type')).toEqual(['fruit']);
});
