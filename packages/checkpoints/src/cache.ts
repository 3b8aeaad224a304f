import { InputError } from '@kbqa/kb-index';
import { createHash, randomUUID } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

const DAY = 24 * 60 * 60 * 1000;
const CANNOT_WRITE = ['EACCES', 'EPERM', 'EROFS', 'ENOSPC', 'EDQUOT', 'ENOTDIR'];

/** Where Hugging Face's own clients keep their files. */
export const huggingFaceHome = (): string =>
  process.env.HF_HOME || join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'huggingface');

export const cachePath = (...parts: string[]): string =>
  resolve(process.env.KBQA_CACHE || join(huggingFaceHome(), 'kbqa'), ...parts);

export const digestOf = (content: string | Uint8Array): string =>
  createHash('sha256').update(content).digest('hex').slice(0, 32);

/**
 * Makes a file or folder in the cache, unless it is there. It is written as a draft and then renamed, so that
 * nobody sees half of it. If two processes make it at once, both succeed.
 */
export async function makeOnce(path: string, write: (draft: string) => Promise<void>): Promise<string> {
  if (existsSync(path)) return path;
  const draft = cachePath('drafts', randomUUID());
  try {
    await mkdir(dirname(draft), { recursive: true });
    await removeAbandonedDrafts();
    await write(draft);
    await mkdir(dirname(path), { recursive: true });
    await rename(draft, path).catch((error: unknown) => {
      if (!existsSync(path)) throw error;
    });
    return path;
  } catch (cause) {
    const { code = '', message } = cause as NodeJS.ErrnoException;
    if (!CANNOT_WRITE.includes(code)) throw cause;
    throw new InputError(
      `The cache ${cachePath()} cannot be written. Set KBQA_CACHE to a folder that can. ${message}`,
      { cause },
    );
  } finally {
    if (existsSync(draft)) await rm(draft, { recursive: true });
  }
}

/** A process that is killed leaves its draft, which can be as large as a checkpoint. */
async function removeAbandonedDrafts(): Promise<void> {
  for (const name of await readdir(cachePath('drafts'))) {
    const draft = cachePath('drafts', name);
    const status = await stat(draft).catch(() => undefined);
    if (status && Date.now() - status.mtimeMs > DAY) await rm(draft, { recursive: true, force: true });
  }
}

/** Reads the file only if it has changed since its digest was last asked for. */
export async function digestOfFile(file: string, signal?: AbortSignal): Promise<string> {
  const { size, mtimeMs, ctimeMs } = await stat(file);
  const note = cachePath('digests', digestOf(JSON.stringify([file, size, mtimeMs, ctimeMs])));
  if (existsSync(note)) return readFile(note, 'utf8');
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(file, { signal, highWaterMark: 1 << 20 }))
    hash.update(chunk as Buffer);
  const digest = hash.digest('hex');
  // A full cache that was copied to a read-only disk has new file times, and must still serve.
  await makeOnce(note, (draft) => writeFile(draft, digest, { flush: true })).catch(() => {});
  return digest;
}
