import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, readdir, readFile, rm, truncate, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeEach, expect, it } from 'vitest';
import { MANIFEST_FILE } from './manifest.js';
import { checkWritable, readFolder, writeFolder } from './node.js';

const model = (fill) => ({
  kind: 'test',
  files: { first: new Uint8Array(20_000).fill(fill), 'second.bin': new Uint8Array(30_000).fill(fill) },
});

let folder;
beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), 'model-folder-'));
  return () => rm(folder, { recursive: true });
});

const storedFirst = async () => (await readdir(folder)).find((name) => name.startsWith('kbqa.first.'));

async function expectOneWholeModel() {
  const { files } = await readFolder(folder);
  expect(new Set([...files.first, ...files['second.bin']]).size).toBe(1);
}

it('reads back what it wrote, in a folder that it makes', async () => {
  await writeFolder(join(folder, 'a', 'b'), model(1));
  expect(await readFolder(join(folder, 'a', 'b'))).toEqual(model(1));
});

it("removes the previous model's files, and none of the user's", async () => {
  await writeFolder(folder, model(1));
  const stored = await storedFirst();
  const theirs = ['manifest.json', 'first', 'kbqa.notes.txt', `${stored}.bak`, `old-${stored}`];
  for (const name of theirs) await writeFile(join(folder, name), name);
  await writeFolder(folder, model(2));
  for (const name of theirs) expect(await readFile(join(folder, name), 'utf8')).toBe(name);
  expect(await readdir(folder)).toHaveLength(theirs.length + 3);
});

it("refuses to overwrite a user's file that has the manifest's name", async () => {
  await writeFile(join(folder, MANIFEST_FILE), 'mine');
  await expect(writeFolder(folder, model(1))).rejects.toThrow(/kbqa did not write it/);
  expect(await readdir(folder)).toEqual([MANIFEST_FILE]);
});

it.each([
  ['missing', (file) => rm(file)],
  ['cut short', (file) => truncate(file, 10)],
  ['overwritten', (file) => writeFile(file, new Uint8Array(20_000))],
])('names a file that is %s, and mends the folder at the next write', async (_, damage) => {
  await writeFolder(folder, model(1));
  for (const name of [await storedFirst(), MANIFEST_FILE]) {
    await damage(join(folder, name));
    const refusal = { name: 'InputError', message: expect.stringContaining(name) };
    await expect(readFolder(folder)).rejects.toMatchObject(refusal);
    await writeFolder(folder, model(1));
    expect(await readFolder(folder)).toEqual(model(1));
  }
});

it('checks a folder without making it, and refuses a file in its place', async () => {
  await checkWritable(join(folder, 'a', 'b'));
  expect(await readdir(folder)).toEqual([]);
  await writeFile(join(folder, 'a'), '');
  await expect(checkWritable(join(folder, 'a'))).rejects.toThrow(/Cannot write to this folder/);
  await expect(checkWritable(join(folder, 'a', 'b'))).rejects.toThrow(/Cannot write to this folder/);
});

it('stays whole under several writers and a reader at once', async () => {
  await writeFolder(folder, model(0));
  const write = async (first) => {
    for (let fill = first; fill < first + 10; fill++) await writeFolder(folder, model(fill));
  };
  const read = async () => {
    for (let round = 0; round < 30; round++) await expectOneWholeModel();
  };
  await Promise.all([write(10), write(20), read()]);
  await expectOneWholeModel();
});

it('removes the draft of a killed writer that had the same process id', async () => {
  await mkdir(join(folder, `.kbqa-draft-${process.pid}-00000000`));
  await writeFolder(folder, model(1));
  expect(await readdir(folder)).toHaveLength(3);
});

it('holds a whole model whenever its writer is killed, and tidies up at the next write', async () => {
  const writeForEver = `
    import { writeFolder } from '@kbqa/answerer/node';
    for (let fill = 0; ; fill++) {
      await writeFolder(process.argv[1], (${model})(fill));
      if (fill === 0) console.log('written');
    }`;
  const flags = ['--import=tsx', '--conditions=@kbqa/source', '--input-type=module'];
  for (const delay of [0, 2, 5, 9, 14, 23]) {
    const writer = spawn(process.execPath, [...flags, '--eval', writeForEver, folder], {
      cwd: import.meta.dirname,
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    await once(writer.stdout, 'data');
    await sleep(delay);
    writer.kill('SIGKILL');
    expect(await once(writer, 'exit')).toEqual([null, 'SIGKILL']);
    await expectOneWholeModel();
  }
  await writeFolder(folder, model(1));
  expect(await readdir(folder)).toHaveLength(3);
});
