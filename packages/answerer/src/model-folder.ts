import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, open, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { InputError } from '@kbqa/kb-index';
import {
  createManifest,
  isStoredName,
  loadFolder,
  MANIFEST_FILE,
  parseManifest,
  storedName,
  type Digest,
  type Manifest,
  type StoredModel,
} from './manifest.js';
import { isBeingWritten, isDraftFolder, withDraftFolder } from './model-folder-draft.js';

// Web Crypto would copy each file first.
const digest: Digest = (bytes) => createHash('sha256').update(bytes).digest('hex');

export const holdsManifest = (folder: string): boolean => existsSync(join(folder, MANIFEST_FILE));

/** Reads what `writeFolder` wrote. A missing, damaged or newer file is refused by name. */
export async function readFolder(folder: string): Promise<StoredModel> {
  if (!existsSync(folder)) throw new InputError('There is no such folder.', { file: folder });
  const manifestText = async () => (await readIfPresent(join(folder, MANIFEST_FILE)))?.join();
  const before = await manifestText();
  try {
    return await loadFolder(folder, readIfPresent, digest);
  } catch (error) {
    // A writer may have replaced the model, and removed the old files, while they were being read.
    if ((await manifestText()) !== before) return readFolder(folder);
    throw error;
  }
}

/** Replaces the folder's model in one step: a kill at any moment leaves the old one or the new one, whole. */
export async function writeFolder(folder: string, model: StoredModel): Promise<void> {
  await checkWritable(folder);
  const manifest = await createManifest(model, digest);
  try {
    await mkdir(folder, { recursive: true });
    await withDraftFolder(folder, async (draft) => {
      const place = async (name: string, content: Uint8Array | string) => {
        await writeFile(join(draft, name), content, { flush: true });
        await rename(join(draft, name), join(folder, name));
        await flushFolder(folder);
      };
      for (const [name, { sha256 }] of Object.entries(manifest.files)) {
        await place(storedName(name, sha256), model.files[name]);
      }
      await place(MANIFEST_FILE, `${JSON.stringify(manifest, null, 2)}\n`);
    });
    await removeLeftovers(folder);
  } catch (error) {
    throw explain(error, 'write to this folder', folder);
  }
}

/** Throws now what `writeFolder` would throw after a long training. It leaves nothing behind. */
export async function checkWritable(folder: string): Promise<void> {
  if (folder === '') throw new InputError('The name of the folder to write to is empty.');
  let existing = resolve(folder);
  while (!existsSync(existing) && existing !== dirname(existing)) existing = dirname(existing);
  try {
    await withDraftFolder(existing, () => Promise.resolve());
  } catch (error) {
    throw explain(error, 'write to this folder', folder);
  }
  // A manifest that lies beside our files is ours, even if it is damaged.
  if (!holdsManifest(folder) || (await readdir(folder)).some(isStoredName)) return;
  await readManifest(folder).catch((cause: unknown) => {
    const message = 'This file is in the way, and kbqa did not write it. Move it, or choose another folder.';
    throw new InputError(message, { file: join(folder, MANIFEST_FILE), cause });
  });
}

const readManifest = async (folder: string): Promise<Manifest> =>
  parseManifest(await readFile(join(folder, MANIFEST_FILE)));

/** Removes the files of earlier models and of killed writers, and nothing else. */
async function removeLeftovers(folder: string): Promise<void> {
  const names = await readdir(folder);
  // Another writer's files are in no manifest yet. It tidies up when it is done.
  if (names.some(isBeingWritten)) return;
  const { files } = await readManifest(folder);
  const current = new Set(Object.entries(files).map(([name, { sha256 }]) => storedName(name, sha256)));
  for (const name of names) {
    if (isDraftFolder(name) || (isStoredName(name) && !current.has(name))) {
      await rm(join(folder, name), { recursive: isDraftFolder(name), force: true });
    }
  }
}

/** Makes a rename outlast a power cut. Windows cannot flush a folder. */
export async function flushFolder(folder: string): Promise<void> {
  if (process.platform === 'win32') return;
  const handle = await open(folder);
  await handle.sync().finally(() => handle.close());
}

async function readIfPresent(file: string): Promise<Uint8Array | undefined> {
  try {
    const { buffer, byteOffset, length } = await readFile(file);
    return new Uint8Array(buffer, byteOffset, length);
  } catch (error) {
    if (!existsSync(file)) return undefined;
    throw explain(error, 'read this file', file);
  }
}

/** Puts a refusal by the operating system into words. Any other error is left as it is. */
function explain(cause: unknown, action: string, file: string): unknown {
  const reason = getSystemErrorMap().get((cause as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return reason ? new InputError(`Cannot ${action}: ${reason}.`, { file, cause }) : cause;
}
