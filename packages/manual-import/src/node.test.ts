import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, it, onTestFinished } from 'vitest';
import { readDocuments } from './node.js';

function folderOf(files: Record<string, string | Uint8Array>) {
  const folder = mkdtempSync(join(tmpdir(), 'manuals-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

const namesIn = async (...paths: string[]) => (await readDocuments(paths)).documents.map(({ name }) => name);

it('walks a folder in order, past what is no manual, and reads each file once', async () => {
  const folder = folderOf({
    'b.md': 'B',
    'a/c.TXT.gz': gzipSync('C'),
    '.d.md': 'D',
    'node_modules/e.md': 'E',
    '~$f.docx': 'F',
    'g.png': 'G',
  });
  symlinkSync(folder, join(folder, 'loop'));
  expect(await namesIn(folder, join(folder, 'b.md'))).toEqual(['a/c.TXT.gz', 'b.md']);
});

it('makes clashing names distinct', async () => {
  const folder = folderOf({ 'tv/en/guide.md': 'A', 'radio/en/guide.md': 'B', 'radio/en/faq.md': 'C' });
  expect(await namesIn(join(folder, 'tv/en/guide.md'), join(folder, 'radio/en'))).toEqual([
    'tv/en/guide.md',
    'faq.md',
    'radio/en/guide.md',
  ]);
});

it('gives the cause for each file that it skips, and reads the rest', async () => {
  const bomb = Buffer.concat(Array(60).fill(gzipSync(Buffer.alloc(1 << 20, 'a'))));
  const folder = folderOf({
    'a.doc': 'A',
    'b.md': '',
    'c.jsonl': '\n{',
    'd.pdf.gz': 'D',
    'e.txt.gz': bomb,
    'f.md': 'F',
    'g.png': 'G',
  });
  const { documents, skipped } = await readDocuments([folder, join(folder, 'g.png')]);
  expect(documents).toMatchObject([{ name: 'f.md' }]);
  expect(skipped[0].file).toBe(join(folder, 'a.doc'));
  expect(skipped.map(({ reason }) => reason.split(/\.(?: |$)/)[0])).toEqual([
    'The .doc format is not read',
    'This file is empty',
    'Line 2: This is not JSON',
    'This is not a whole gzip file',
    'This holds over 50 MB, which is the limit for its format',
    'This kind of file is not read',
  ]);
});

it('throws for a path that does not exist', async () => {
  await expect(namesIn(join(folderOf({}), 'no.pdf'))).rejects.toThrow(
    'no.pdf: There is no such file or folder.',
  );
});

it('stops when it is told to', async () => {
  const controller = new AbortController();
  const reading = readDocuments([folderOf({ 'a.md': 'A', 'b.md': 'B' })], {
    signal: controller.signal,
    onProgress: ({ done }) => done === 1 && controller.abort(),
  });
  await expect(reading).rejects.toMatchObject({ name: 'AbortError' });
});
