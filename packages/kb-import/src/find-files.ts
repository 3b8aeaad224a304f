import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '@kbqa/kb-index';
import { splitFileName, type FileSource } from './file-source.js';
import { EXTENSIONS, formatOf } from './formats.js';

const FILE_FAULTS: Record<string, string> = {
  ENOENT: 'There is no such file or folder.',
  ENOTDIR: 'There is no such file or folder.',
  EACCES: 'You have no permission to read this.',
  EISDIR: 'This is a folder, where a file is needed.',
};

function refuse(path: string, cause: unknown): never {
  const { code = '', message } = cause as NodeJS.ErrnoException;
  throw new InputError(FILE_FAULTS[code] ?? `This cannot be read: ${message}`, { file: path, cause });
}

/** A file on disk as a source. It is opened only when its content is read. */
export function fileSource(path: string): FileSource {
  async function* read(): AsyncGenerator<Uint8Array> {
    try {
      yield* createReadStream(path) as AsyncIterable<Uint8Array>;
    } catch (cause) {
      refuse(path, cause);
    }
  }
  return { name: path, content: { [Symbol.asyncIterator]: read } };
}

const statOf = (path: string) => stat(path).catch((cause: unknown) => refuse(path, cause));

export const sizedFileSource = async (path: string): Promise<FileSource> => ({
  ...fileSource(path),
  size: (await statOf(path)).size,
});

export interface FoundFiles {
  files: string[];
  /** Files known to hold headerless triples. */
  facts: string[];
  names: string[];
  /** A folder's own `mapping.json`. */
  mappings: string[];
  notes: string[];
}

async function findPlainOrGzipped(folder: string, name: string): Promise<string | undefined> {
  for (const path of [join(folder, name), join(folder, `${name}.gz`)]) {
    if ((await stat(path).catch(() => undefined))?.isFile()) return path;
  }
  return undefined;
}

/** Files that sit beside data without being data. */
const isIncidental = (name: string): boolean =>
  splitFileName(name).extension === 'txt' ||
  /^(package(-lock)?|datapackage|(.*\.)?mapping)\.json$/i.test(name);

/** Turns files and folders into files. A data set folder gives its facts and names, and nothing else. */
export async function findFiles(paths: readonly string[]): Promise<FoundFiles> {
  const found: FoundFiles = { files: [], facts: [], names: [], mappings: [], notes: [] };
  for (const path of paths) {
    if (!(await statOf(path)).isDirectory()) {
      found.files.push(path);
      continue;
    }
    const facts =
      (await findPlainOrGzipped(path, 'facts.tsv')) ??
      (await findPlainOrGzipped(path, join('freebase-subsets', 'freebase-FB2M.txt')));
    if (facts) {
      const names = await findPlainOrGzipped(path, 'names.tsv');
      found.facts.push(facts);
      if (names) found.names.push(names);
      continue;
    }
    // Hidden files and the lock files of an open spreadsheet are not worth a note.
    const entries = await readdir(path).catch((cause: unknown) => refuse(path, cause));
    const visible = entries.filter((name) => !/^(\.|~\$)/.test(name)).sort();
    const before = found.files.length;
    const skipped: string[] = [];
    for (const name of visible) {
      const file = join(path, name);
      if (name === 'mapping.json') found.mappings.push(file);
      else if (formatOf(name) && !isIncidental(name) && (await statOf(file)).isFile()) found.files.push(file);
      else skipped.push(name);
    }
    if (found.files.length === before) {
      const endings = EXTENSIONS.filter((extension) => extension !== 'txt').join(', ');
      throw new InputError(`This folder holds no file that ends in one of: ${endings}.`, { file: path });
    }
    if (skipped.length > 0) found.notes.push(`Skipped in ${path}: ${skipped.join(', ')}.`);
  }
  return found;
}
