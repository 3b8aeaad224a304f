import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { findSplit, readQuestions } from './node.js';

const folder = mkdtempSync(join(tmpdir(), 'kbqa-questions-'));
const text = 'Emma\tauthor\tAusten\twho wrote emma?\n';
writeFileSync(join(folder, 'train.tsv.gz'), gzipSync(text));
writeFileSync(join(folder, 'annotated_fb_data_valid.txt'), text);
afterAll(() => rmSync(folder, { recursive: true }));

test.each(['train', 'valid'])('finds and reads the %s split', async (split) => {
  const file = findSplit(folder, split);
  expect(await readQuestions(file)).toEqual([
    {
      question: 'who wrote emma?',
      subject: 'Emma',
      path: ['author'],
      answers: ['Austen'],
      source: `${file}:1`,
    },
  ]);
});

test('finds no split that is not there', () => {
  expect(findSplit(folder, 'test')).toBeUndefined();
});

test('names a missing file', async () => {
  await expect(readQuestions(join(folder, 'gone.tsv'))).rejects.toThrow(/gone\.tsv: There is no such file/);
});
