import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { InputError } from '@kbqa/kb-index';
import { afterAll, expect, test } from 'vitest';
import { view } from '../fixtures/imported.js';
import { importFiles } from './node.js';

const root = mkdtempSync(join(tmpdir(), 'kb-import-'));
afterAll(() => rmSync(root, { recursive: true }));

function folder(files) {
  const path = mkdtempSync(join(root, 'data-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), content);
  }
  return path;
}

test('reads only the facts and names of a data set folder, as they are spelled', async () => {
  const read = new Set();
  const path = folder({
    'facts.tsv.gz': gzipSync('m1\tyear\t007\nm1\tstar\t\nm1\ttag\tNULL\n'),
    'names.tsv': 'm1\tDr. No\nm1\tBond 1\n',
    'test.tsv': 'm1\tyear\t007\twhen?\n',
    'other.csv': 'a,b\n1,2\n',
  });
  const { index } = await importFiles([path], { onProgress: ({ detail }) => detail && read.add(detail) });
  expect([...index.facts()]).toEqual([
    ['m1', 'year', '007'],
    ['m1', 'star', null],
    ['m1', 'tag', 'NULL'],
  ]);
  expect(view(index).find('bond 1')).toEqual(['m1']);
  expect(read).toEqual(new Set([join(path, 'names.tsv'), join(path, 'facts.tsv.gz')]));
});

test('reads the original SimpleQuestions folder', async () => {
  const [m, genre] = ['www.freebase.com/m', 'www.freebase.com/music/album/genre'];
  const path = folder({
    'freebase-subsets/freebase-FB2M.txt': `${m}/01\t${genre}\t${m}/02 ${m}/03\n`,
    'freebase-subsets/freebase-FB5M.txt': `${m}/09\t${genre}\t${m}/02\n`,
    'annotated_fb_data_test.txt': 'never read',
    'labels.tsv': `${m}/02\tRock\n`,
  });
  const { index } = await importFiles([path], { names: join(path, 'labels.tsv') });
  expect(view(index).ask('m.01', 'music/album/genre')).toEqual(['Rock', 'm.03']);
  expect(index.entity('m.09')).toBeUndefined();
});

test("applies a folder's own mapping, and says what it skipped", async () => {
  const path = folder({
    'staff.csv': 'name,salary,desk\nAnn,100,4\n',
    'mapping.json': '{ "tables": { "staff": { "private": ["salary"] } } }',
    'README.md': '# Staff',
  });
  const { index, notes } = await importFiles([path]);
  expect(index.predicates.map(({ id }) => id)).toEqual(['type', 'name', 'desk']);
  expect(notes.join('\n')).toMatch(/Skipped .*README\.md.*\nUsed the mapping/);
});

const RDF_ROOT =
  '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:e="http://e.org/">\n';

test.each([
  ['facts.tsv', '', ': This file is empty'],
  ['facts.tsv', '\n\n', ': This file is empty'],
  ['facts.tsv', 'a\tp\tb\n\nc\tp\n', ':3: This row has 2 columns'],
  ['facts.tsv', 'a\tp\tb\nc\t\td\n', ':2: This fact has no predicate'],
  ['a.csv', Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0]), ':1: This is not UTF-8'],
  ['a.csv', Buffer.alloc(100), ':1: This is not UTF-8'],
  ['a.csv', 'name,price\n', ': There are no facts'],
  ['a.csv', 'name,price\nTea,1\nMilk, whole,2\n', ':3: The header has 2 columns, but this row has 3'],
  ['a.csv', 'Tea,1.5,4,x\nMilk,2,5,y\n', ':1: This row holds values'],
  ['a.txt', 'Dear reader\nhello\n', ':1: This has one column'],
  ['a.xlsx', 'not a workbook', ': This is not a readable XLSX'],
  ['a.json', '[\n{"a": 1},\n{"a": }]', ':3: This is not valid JSON'],
  ['a.json', '['.repeat(10_000), ':1: This JSON is nested'],
  ['a.json', '42', ': There are no facts'],
  ['a.json', '{"entities":{"Q1":{"labels":{},"claims":{}}}}', ": Wikidata's JSON"],
  ['a.jsonl', '{"a":1}\n\n{"a"\n', ':3: This is not valid JSON'],
  ['a.nt', '<a:a> <a:b> <a:c> .\n<a:a> <a:b> .\n', ':2: This is not valid N-Triples'],
  ['a.ttl', '@prefix : <a:> .\n', ': There are no facts'],
  ['a.ttl', '<a:a> <a:b> <a:c> .\n<a:a> <a:b> "cut', ':2: This is not valid Turtle'],
  ['a.rdf', `${RDF_ROOT}<e:A>\n</e:B></rdf:RDF>`, ':3: This is not valid RDF/XML'],
  ['a.rdf', `${RDF_ROOT}<e:A/>`, ':2: This is not valid RDF/XML: it ends'],
  ['a.xml', '<books><book/></books>', ': This XML is not RDF'],
  [
    'a.jsonld',
    '{\n"@context": "https://contexts.invalid/c", "a": 1}',
    ':2: The context https://contexts.invalid/c',
  ],
  ['a.jsonld', '{"@id": "a:a",\n"a:b": 1', ':2: This is not valid JSON'],
  ['a.pdf', '%PDF', ": The name's ending"],
])('refuses a bad %s, naming it (case %#)', async (name, content, message) => {
  const file = join(folder({ [name]: content }), name);
  const error = await importFiles([file]).catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(file + message);
});

test('refuses a missing file and a folder with no data', async () => {
  await expect(importFiles([join(root, 'gone.csv')])).rejects.toThrow(/gone\.csv: There is no such file/);
  await expect(importFiles([folder({ 'a.md': 'x' })])).rejects.toThrow(/holds no file/);
});

test.each(['facts.tsv', 'facts.tsv.gz'])('stops reading %s when aborted', async (name) => {
  const path = folder({ [name]: name.endsWith('gz') ? gzipSync('a\tp\tb\n') : 'a\tp\tb\n' });
  await expect(importFiles([path], { signal: AbortSignal.abort() })).rejects.toMatchObject({
    name: 'AbortError',
  });
});
