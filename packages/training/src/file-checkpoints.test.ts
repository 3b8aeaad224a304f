import { mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { fileCheckpoints } from './node.js';

it('keeps the last whole save, and clears what a killed save left behind', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'checkpoints-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const file = join(folder, 'run', 'checkpoint');
  const store = fileCheckpoints(file);
  expect(await store.load()).toBeUndefined();

  await store.save(Uint8Array.of(1));
  await store.save(Uint8Array.of(2, 3));
  await writeFile(`${file}.partial`, 'half');
  expect([...(await store.load())]).toEqual([2, 3]);

  await store.clear();
  expect(await readdir(join(folder, 'run'))).toEqual([]);
});
