import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { freebaseId, readRows } from './index.js';

async function rowsOf(content, options = {}, name = 'file.csv') {
  const rows = [];
  for await (const batch of readRows({ name, content }, options)) rows.push(...batch);
  return rows;
}

async function* inPieces(text, size) {
  const bytes = new TextEncoder().encode(text);
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

test('reads back any table, whatever its separator, line ends and pieces', async () => {
  const cell = fc.string({ unit: fc.constantFrom(...'aé漢 ,;"\n') }).map((text) => `x${text}x`);
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(cell, cell, cell), { minLength: 1, maxLength: 6 }),
      fc.constantFrom(',', ';', '\t', ', '),
      fc.constantFrom('\n', '\r\n', '\r'),
      fc.integer({ min: 1, max: 40 }),
      async (body, separator, lineEnd, size) => {
        const table = [['a', 'b', 'c'], ...body];
        const lines = table.map((cells) =>
          cells.map((text) => `"${text.replaceAll('"', '""')}"`).join(separator),
        );
        const rows = await rowsOf(inPieces(`\uFEFF${lines.join(lineEnd)}`, size));
        expect(rows.map(({ cells }) => cells)).toEqual(table);
        expect(rows.at(-1).line).toBe([...lines.slice(0, -1), ''].join('\n').split('\n').length);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test('counts lines past empty rows and quoted line breaks, over many pieces', async () => {
  const rows = await rowsOf(`a,b\n${'1,"two\nlines"\n\n,\n'.repeat(20_000)}last,row`);
  expect(rows).toHaveLength(20_002);
  expect(rows.at(-1)).toEqual({ cells: ['last', 'row'], line: 80_002 });
});

test('keeps double quotes as text in headerless TSV', async () => {
  const rows = await rowsOf('"Heroes"\tby\tBowie\n"12 single\tsize\t12"\n', { headerless: true });
  expect(rows.map(({ cells }) => cells)).toEqual([
    ['"Heroes"', 'by', 'Bowie'],
    ['"12 single', 'size', '12"'],
  ]);
});

test('names the line of a quote that is not closed', async () => {
  await expect(rowsOf('a,b\n1,2\n3,"four\n5,6\n')).rejects.toThrow(/^file\.csv:3: A quote/);
});

test('reads gzip, and refuses it when cut short', async () => {
  const bytes = gzipSync('a,b\n1,2\n');
  expect(await rowsOf(bytes, {}, 'file.csv.gz')).toHaveLength(2);
  await expect(rowsOf(bytes.subarray(0, -6), {}, 'file.csv.gz')).rejects.toThrow(/not a whole gzip/);
});

test('names the line where text stops being UTF-8', async () => {
  await expect(rowsOf(Buffer.from('a,b\n1,2\ncafé,3\n', 'latin1'))).rejects.toThrow(/^file\.csv:3: .*UTF-8/);
});

test('shortens Freebase ids and nothing else', () => {
  const ids = ['www.freebase.com/m/0abc', 'www.freebase.com/music/album/genre', 'm/0abc'];
  expect(ids.map(freebaseId)).toEqual(['m.0abc', 'music/album/genre', 'm/0abc']);
});
