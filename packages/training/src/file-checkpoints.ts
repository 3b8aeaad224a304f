import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { CheckpointStore } from './checkpoint.js';

/** Keeps the checkpoint in one file. A save is written beside it and then renamed, so a kill loses only that save. */
export function fileCheckpoints(
  file: string,
  { onResume }: Pick<CheckpointStore, 'onResume'> = {},
): CheckpointStore {
  const draft = `${file}.partial`;
  return {
    onResume,
    load: () => (existsSync(file) ? readFile(file) : undefined),
    async save(bytes) {
      await mkdir(dirname(file), { recursive: true });
      await writeFile(draft, bytes);
      await rename(draft, file);
    },
    async clear() {
      await Promise.all([file, draft].map((path) => rm(path, { force: true })));
    },
  };
}
