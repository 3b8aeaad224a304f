import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { KbIndex } from './index.js';
import { openIndex, saveIndex } from './node.js';

const folder = mkdtempSync(join(tmpdir(), 'kb-index-'));
afterAll(() => rmSync(folder, { recursive: true }));

it('replaces a saved index, and leaves no other file', async () => {
  const file = join(folder, 'facts.index');
  await saveIndex(KbIndex.from([['a', 'p', 'b']]), file);
  await saveIndex(KbIndex.from([['c', 'q', null]]), file);
  expect([...(await openIndex(file)).facts()]).toEqual([['c', 'q', null]]);
  expect(readdirSync(folder)).toEqual(['facts.index']);
});

it('names a file that it cannot read or write', async () => {
  const file = join(folder, 'missing', 'facts.index');
  await expect(openIndex(file)).rejects.toThrow(
    `${file}: Cannot read the index (no such file or directory).`,
  );
  await expect(saveIndex(KbIndex.from([]), file)).rejects.toThrow(`${file}: Cannot write the index`);
});
