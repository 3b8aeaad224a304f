import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { importSources } from '@kbqa/kb-import';
import { beforeAll, expect, it } from 'vitest';
import { applyChanges } from './fact-changes.js';
import { readChanges } from './read-changes.js';

const HEADER = 'productID,productName,supplierID,price,city';
const PRODUCTS = `${HEADER}\n1,Chai,7,18,London\n2,Ikura,8,31.5,Tokyo\n3,Konbu,8,,Osaka`;
const SUPPLIERS = 'supplierID,companyName,city,margin\n7,Exotic Liquids,London,12\n8,Tokyo Traders,Tokyo,14';
const TOFU = '4,Tofu,7,23,Kyoto';

const mapping = { tables: { suppliers: { private: ['margin'] } } };
const imported = async (products) => {
  const files = Object.entries({ 'products.csv': products, 'suppliers.csv': SUPPLIERS });
  return (
    await importSources(
      files.map(([name, content]) => ({ name, content })),
      { mapping },
    )
  ).index;
};
const factsOf = (index) => Array.from(index.facts(), (fact) => JSON.stringify(fact)).sort();

let folder, shop;
beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'kbqa-changes-'));
  shop = await imported(PRODUCTS);
  return () => rm(folder, { recursive: true });
});

async function change(option, name, content, kb = shop) {
  const file = join(folder, name);
  await writeFile(file, content);
  return applyChanges(kb, await readChanges(kb, { [option]: option === 'names' ? file : [file] }));
}

it.each([
  ['the whole table with one more row', 'products.csv', `${PRODUCTS}\n${TOFU}`, `${PRODUCTS}\n${TOFU}`],
  ['one row under another file name', 'new-products.csv', `${HEADER}\n${TOFU}`, `${PRODUCTS}\n${TOFU}`],
  [
    'a value spelled like a row of another table',
    'products.csv',
    `${HEADER}\n4,Tofu,7,23,Tokyo Traders`,
    `${PRODUCTS}\n4,Tofu,7,23,Tokyo Traders`,
  ],
  ['an edited cell', 'products.csv', PRODUCTS.replace('18', '19'), PRODUCTS.replace('18', '19')],
  ['a value that was unknown', 'few.tsv', 'product/3\tprice\t6', PRODUCTS.replace(',,', ',6,')],
  ['a triple by name and label', 'few.tsv', 'konbu\tprice\t6.5', PRODUCTS.replace(',,', ',6.5,')],
])('adds %s as if everything had been imported again', async (_, name, content, products) => {
  expect(factsOf((await change('add', name, content)).kb)).toEqual(factsOf(await imported(products)));
});

it('names a new row as its table does', async () => {
  const { kb } = await change('add', 'new-products.csv', `${HEADER}\n${TOFU}`);
  expect(kb.names.given(kb.entity('product/4')).map(({ name }) => name)).toEqual(['Tofu', 'product 4']);
});

it('removes a whole row', async () => {
  const { kb } = await change('remove', 'products.csv', 'productID,productName\n3,Konbu');
  expect(factsOf(kb)).toEqual(factsOf(await imported(PRODUCTS.replace(/\n3.*/, ''))));
});

it('tells what it removed from what it did not find', async () => {
  const { report } = await change(
    'remove',
    'old.tsv',
    'Chai\tsupplier\tExotic Liquids\nproduct/1\tprice\t99',
  );
  expect(report).toMatchObject({
    added: [],
    removed: [['product/1', 'products.supplierID', 'supplier/7']],
    notFound: [['product/1', 'price', { text: '99' }]],
  });
});

it("reads the IRIs of an answer's SPARQL", async () => {
  const triple = '<urn:kbqa:product/1> <urn:kbqa:supplierID> <urn:kbqa:supplier/8> .';
  expect((await change('add', 'more.nt', triple)).report.added).toEqual([
    ['product/1', 'products.supplierID', 'supplier/8'],
  ]);
});

it('keeps the blank nodes of different files apart', async () => {
  const first = await change('add', 'a.ttl', '<urn:a> <urn:at> [ <urn:zip> "1" ] .');
  const { kb } = await change('add', 'a.ttl', '<urn:b> <urn:at> [ <urn:zip> "2" ] .', first.kb);
  expect(kb.follow([{ subject: kb.entity('urn:b'), path: ['urn:at', 'urn:zip'] }])).toMatchObject([
    [{ id: '2' }],
  ]);
});

it('adds names alone', async () => {
  const { kb } = await change('names', 'names.tsv', 'product/1\tMasala tea');
  expect(kb.names.given(kb.entity('product/1')).at(-1).name).toBe('Masala tea');
});

it.each([
  ['a column that may be private', 'suppliers.csv', SUPPLIERS, 'rows have no margin'],
  ['rows without the key of their table', 'products.csv', 'productName,price\nChai,19', 'by a key or a name'],
  ['an unknown table', 'staff.csv', 'name,desk\nAnn,4', 'do not match one table'],
])('refuses %s', async (_, name, content, message) => {
  await expect(change('add', name, content)).rejects.toThrow(message);
});

it('sends changes to an endpoint model to its store', () => {
  expect(() => applyChanges({}, {})).toThrow('SPARQL store');
});
