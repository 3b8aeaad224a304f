import { describe, expect, test } from 'vitest';
import { imported } from '../fixtures/imported.js';

const SHOP = {
  'products.csv': `productID,productName,supplierID,unitPrice,rating,discontinued
    1,Chai,1,18.00,2,0\n2,Chang,1,19.50,1,1\n3,Tofu,2,NULL,2,0\n4,Tofu,9,,1,0`,
  'suppliers.csv':
    'supplierID,companyName,city,postalCode\n1,Exotic Liquids,London,01234\n2,Tokyo Traders,Tokyo,10000',
  'employees.csv': `employeeID,lastName,firstName,title,city,reportsTo
    1,Davolio,Nancy,Seller,London,2\n2,Fuller,Andrew,President,Tacoma,NULL`,
  'shippers.csv': 'shipperID,companyName\n1,Speedy\n2,United',
  'orders.csv': `orderID,employeeID,shipVia,shippingDays,shipName,shippedDate
    11007,1,1,1,Ernst,1998-04-13 00:00:00.000\n11008,2,2,2,Toms,NULL`,
  'order_details.csv': 'orderID,productID,unitPrice\n11007,1,14.00\n11008,1,15.00',
  'territories.csv': 'territoryID,territoryDescription\n01581,Westboro\n01730,Bedford',
  'employee_territories.csv': 'territoryID,employeeID\n01581,1\n01730,1',
};

describe('linked tables', async () => {
  const shop = await imported(SHOP);

  test('links columns that are named for a table, a role or its verb', () => {
    expect(shop.ask('product/1', 'products.supplierID')).toEqual(['Exotic Liquids']);
    expect(shop.predicate('products.supplierID').label).toBe('supplier');
    expect(shop.ask('employee/1', 'reportsTo')).toEqual(['Andrew Fuller']);
    expect(shop.ask('order/11008', 'shipVia')).toEqual(['United']);
    expect(shop.notes).toContain('supplierID links to suppliers (1 of its values is not there)');
  });

  test('does not link small integers on their fit alone', () => {
    expect([shop.ask('product/1', 'rating'), shop.ask('order/11007', 'shippingDays')]).toEqual([
      ['2'],
      ['1'],
    ]);
  });

  test('makes a pure join table one step, and keeps one with its own data as entities', () => {
    expect(shop.ask('employee/1', 'employee_territories')).toEqual(['Bedford', 'Westboro']);
    expect(shop.predicate('employee_territories').label).toBe('territory');
    expect(shop.ask('order/11008', '^order_details.orderID')).toEqual(['order detail (order 11008, Chai)']);
  });

  test('finds rows by name, by parts of a name and by key', () => {
    for (const name of ['nancy davolio', 'nancy', 'davolio']) expect(shop.find(name)).toEqual(['employee/1']);
    for (const name of ['order 11008', '11008']) expect(shop.find(name)).toEqual(['order/11008']);
    expect([shop.find('tofu'), shop.find('1')]).toEqual([['product/3', 'product/4'], []]);
    expect([shop.ask('product/1', 'productName'), shop.ask('territory/01581', 'type')]).toEqual([
      ['Chai'],
      ['territory'],
    ]);
  });

  test('records an empty or NULL cell as unknown', () => {
    expect(shop.facts()).toEqual(
      expect.arrayContaining(['["product/3","unitPrice",null]', '["product/4","unitPrice",null]']),
    );
  });

  test('keeps zeros, and reads dates and flags', () => {
    expect(shop.ask('supplier/1', 'postalCode')).toEqual(['01234']);
    expect([shop.ask('order/11007', 'shippedDate'), shop.ask('product/2', 'discontinued')]).toEqual([
      ['1998-04-13'],
      ['true'],
    ]);
  });

  test('shares a predicate only where its inverse mixes nothing that people ask for', () => {
    expect(shop.predicate('unitPrice').facts).toBe(6);
    expect(shop.ask('London', '^suppliers.city')).toEqual(['Exotic Liquids']);
  });

  test('gives the same facts in any order of files', async () => {
    expect((await imported(Object.fromEntries(Object.entries(SHOP).reverse()))).facts()).toEqual(
      shop.facts(),
    );
  });
});

test('links by name and by distinctive codes', async () => {
  const kb = await imported({
    'teams.csv': 'code,name\nARS,Arsenal\nCHE,Chelsea\nLIV,Liverpool',
    'players.csv': 'name,team,debut\nAnn,Arsenal,LIV\nBob,Chelsea,ARS\nCy,Chelsea,CHE',
  });
  expect([kb.ask('player/Ann', 'team', 'code'), kb.ask('player/Ann', 'debut')]).toEqual([
    ['ARS'],
    ['Liverpool'],
  ]);
  expect(kb.find('che')).toEqual(['team/CHE']);
});

test('does not link the two name columns of a table, or twin tables', async () => {
  const rows = '\nAnn,Rome\nBob,Oslo\nCy,Bern';
  const kb = await imported({ 'staff.csv': `person,city${rows}`, 'guests.csv': `visitor,town${rows}` });
  expect(kb.notes).not.toContain('links');
});

test('prefers a full name to a user name, and words to codes', async () => {
  const kb = await imported({
    'users.csv': 'username,full_name\nal,Ann Lee',
    'produits.csv': 'réf;désignation;prix\nA1;Thé vert;3,5',
    'gdp.csv': 'Country Name,Country Code,1990\nAruba,ABW,1.5',
  });
  expect(['al', 'thé vert', 'abw'].flatMap(kb.find)).toEqual([
    'user/Ann_Lee',
    'produit/Thé_vert',
    'gdp/Aruba',
  ]);
});

test('keeps rows of one name apart with no key, and names rows by year with no name', async () => {
  const kb = await imported({
    'cars.csv': 'Name,mpg\npinto,25\npinto,19',
    'harvests.csv': 'year,tonnes\n1990,5\n1991,7',
  });
  expect(kb.find('pinto').map((id) => kb.ask(id, 'mpg'))).toEqual([['25'], ['19']]);
  expect(kb.ask(kb.find('1991')[0], 'tonnes')).toEqual(['7']);
});

test("keeps a column called type apart from the table's type", async () => {
  const kb = await imported({ 'monsters.csv': 'name,type\nSparky,electric' });
  expect([kb.ask('monster/Sparky', 'type'), kb.ask('monster/Sparky', 'monsters.type')]).toEqual([
    ['monster'],
    ['electric'],
  ]);
});

test.each([
  ['Weight_in_lbs', 'weight', 'lbs'],
  ['Price (USD)', 'price', 'USD'],
  ['density [g/cm³]', 'density', 'g/cm³'],
  ['areaKm2', 'area', 'km2'],
  ['Miles_per_Gallon', 'miles per gallon', undefined],
  ['Population (2020)', 'population 2020', undefined],
  ['vacation days', 'vacation days', undefined],
])('words the header %s', async (header, label, unit) => {
  const { index } = await imported({ 'things.csv': `name,${header}\nA,1` });
  expect([index.predicates[2].label, index.predicates[2].unit]).toEqual([label, unit]);
});

describe('a mapping', () => {
  const mapped = (tables) => imported(SHOP, { mapping: { tables } });

  test('corrects types, names, links, labels and units', async () => {
    const kb = await mapped({
      products: {
        type: ['article', 'good'],
        columns: {
          rating: { link: 'shippers' },
          supplierID: { link: false },
          'unit price': { label: 'cost', unit: 'EUR' },
        },
      },
      orders: { name: 'shipName' },
    });
    expect([kb.ask('article/1', 'rating'), kb.ask('article/1', 'products.supplierID')]).toEqual([
      ['United'],
      ['1'],
    ]);
    expect(kb.predicate('products.unitPrice')).toMatchObject({ label: 'cost', unit: 'EUR' });
    expect([kb.find('goods'), kb.find('toms')]).toEqual([['type/article'], ['order/11008']]);
  });

  test('leaves no trace of private columns, even of a key that others link to', async () => {
    const kb = await imported(
      {
        'patients.csv': 'patient id,name,illness\nSECRET1,Ann,secretitis\nSECRET2,Bob,secretosis',
        'visits.csv': 'patient id,room,fee\nSECRET1,4,1\nSECRET2,5,1\nSECRET3,6,1',
        'staff.json':
          '[{ "name": "Cy", "home": { "street": "Secret Lane" }, "kids": [{ "name": "Secret Kid" }] }]',
      },
      {
        mapping: {
          tables: { patients: { private: ['patient id', 'illness'] }, staff: { private: ['home', 'kids'] } },
        },
      },
    );
    expect(kb.ask('patient/Bob', '^patient_id', 'room')).toEqual(['5']);
    expect(Buffer.from(kb.index.toBytes()).toString('latin1') + kb.notes).not.toMatch(
      /secret|illness|street|kids/i,
    );
  });

  test.each([
    [{ product: {} }, /"product", but there is no such table\. Found: products/],
    [{ products: { private: ['price'] } }, /"price", but there is no such column in products/],
    [{ products: { privat: [] } }, /at tables\.products, .*"privat"/],
    [{ products: { key: 'productName' } }, /cannot be the key/],
    [{ products: { name: 'productName', private: ['productName'] } }, /both private and a name/],
    [{ suppliers: { columns: { city: { link: 'orders' } } } }, /none of its values/],
  ])('is refused when it is %j', (tables, message) => expect(mapped(tables)).rejects.toThrow(message));
});

test.each(['products.2024.csv', 'products.v2.final.csv', 'dbo.Products.csv'])(
  'finds the type in the name %s',
  async (name) => {
    expect((await imported({ [name]: 'name,price\nChai,1\nTofu,2' })).find('Chai')).toEqual(['product/Chai']);
  },
);

test('leaves out every column under a private header', async () => {
  const files = { 'staff.csv': 'name,salary,salary,desk\nAnn,51000,52000,4\nBob,41000,42000,5' };
  const { index } = await imported(files, { mapping: { tables: { staff: { private: ['salary'] } } } });
  expect(index.predicates.map(({ id }) => id)).toEqual(['type', 'name', 'desk']);
});

test('refuses a mapping that spells one table in two ways, since one entry would be ignored', async () => {
  const mapping = { tables: { staff: { type: 'employee' }, Staff: { private: ['salary'] } } };
  await expect(imported({ 'staff.csv': 'name,salary\nAnn,51000' }, { mapping })).rejects.toThrow(
    '"staff" and "Staff"',
  );
});
