import { randomUUID } from 'node:crypto';
import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import { InputError } from './input-error.js';
import { KbIndex } from './kb-index.js';

/** Writes the index to one file. The file is replaced whole or not at all. */
export async function saveIndex(index: KbIndex, file: string): Promise<void> {
  const bytes = index.toBytes();
  const partial = `${file}.${randomUUID()}.partial`;
  try {
    await writeFile(partial, bytes, { flush: true });
    await rename(partial, file);
  } catch (cause) {
    await rm(partial, { force: true }).catch(() => {});
    throw new InputError(`Cannot write the index (${reason(cause)}).`, { file, cause });
  }
}

export async function openIndex(file: string): Promise<KbIndex> {
  const bytes = await readFile(file).catch((cause: unknown) => {
    throw new InputError(`Cannot read the index (${reason(cause)}).`, { file, cause });
  });
  return KbIndex.fromBytes(bytes, { file });
}

/** "ENOENT: no such file or directory, open 'x'" gives "no such file or directory". */
const reason = (error: unknown): string => (error as Error).message.replace(/^[A-Z]+: ([^,]*),.*/s, '$1');
