import { mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MANIFEST_FILE, writeFolder } from '@kbqa/answerer/node';
import { expect, it, onTestFinished } from 'vitest';
import { index } from './build-index.js';

async function folderOf(kind) {
  const root = await mkdtemp(join(tmpdir(), 'kbqa-index-'));
  onTestFinished(() => rm(root, { recursive: true }));
  const [facts, out] = [join(root, 'facts.tsv'), join(root, 'out')];
  await writeFile(facts, 'Chai\tsupplier\tExotic Liquids\n');
  await writeFolder(out, { kind, files: { 'recipe.json': Uint8Array.of(1), 'index.bin': Uint8Array.of(2) } });
  return { facts, out };
}

async function damage(folder) {
  const name = (await readdir(folder)).find((each) => each.startsWith('kbqa.index.bin'));
  await writeFile(join(folder, name), '');
}

async function upgrade(folder) {
  const file = join(folder, MANIFEST_FILE);
  await writeFile(file, JSON.stringify({ ...JSON.parse(await readFile(file, 'utf8')), version: 2 }));
}

it.each([
  ['damaged', damage],
  ['of a newer format', upgrade],
])('does not replace a model that is %s', async (_, change) => {
  const { facts, out } = await folderOf('bayesian');
  await change(out);
  const before = await readdir(out);
  await expect(index(facts, { out })).rejects.toThrow('holds a model');
  expect(await readdir(out)).toEqual(before);
});

it('replaces a damaged index', async () => {
  const { facts, out } = await folderOf('index');
  await damage(out);
  expect((await index(facts, { out })).size).toBe(1);
});
