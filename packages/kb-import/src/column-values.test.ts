import { describe, expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { imported } from '../fixtures/imported.js';

test('keeps IP addresses as written, though they look like numbers with thousands', async () => {
  const kb = await imported({
    'hosts.csv': 'name,ip\nweb,192.168.100.101\ndb,192.168.100.102\nmail,10.0.0.1',
  });
  expect(kb.ask('host/web', 'ip')).toEqual(['192.168.100.101']);
});

describe('a column that proves no decimal mark', () => {
  const weightBeside = async (header, values, columns = {}) => {
    const rows = ['bolt;1.250', 'nut;2.375', 'pin;1.125'].map((row, at) => `${row};${values[at]}`);
    const files = { 'parts.csv': [`name;weight;${header}`, ...rows].join('\n') };
    return (await imported(files, { mapping: { tables: { parts: { columns } } } })).ask('part/nut', 'weight');
  };

  test('takes it from another column of numbers', async () => {
    expect(await weightBeside('price', ['3,5', 'on request', '4,5'])).toEqual(['2375']);
  });

  test.each([
    ['addresses', 'ip', ['192.168.100.101', '10.0.0.2', '10.0.0.1']],
    ['text', 'fits', ['3,4', 'all', 'any']],
    ['codes', 'version', ['3,4', '3,5', '4,1']],
    ['what the mapping calls text', 'sizes', ['38,40', '40,42', '42,44'], { sizes: { text: true } }],
  ])('does not take it from %s', async (_, header, values, columns) => {
    expect(await weightBeside(header, values, columns)).toEqual(['2.375']);
  });
});

describe.each([[{}], [{ decimal: ',' }]])('beside text with a decimal comma, and the mapping %j', (parts) => {
  const header = ['name', 'price', 'stock', 'weight'];
  const rows = [
    ['bolt', '3,5', '1.250', 1.125],
    ['nut', '4,5', '3.500', 2.375],
  ];
  const records = rows.map((row) => Object.fromEntries(header.map((key, at) => [key, row[at]])));

  test.each([
    ['parts.json', () => JSON.stringify(records)],
    ['parts.json', () => JSON.stringify([header, ...rows])],
    ['parts.jsonl', () => records.map((record) => JSON.stringify(record)).join('\n')],
    ['parts.xlsx', () => writeWorkbook([{ sheet: 'parts', data: [header, ...rows] }]).toBuffer()],
  ])('a number that %s stores as a number keeps its decimal point', async (name, content) => {
    const kb = await imported({ [name]: await content() }, { mapping: { tables: { parts } } });
    expect(header.slice(1).flatMap((column) => kb.ask('part/nut', column))).toEqual(['4.5', '3500', '2.375']);
  });
});
