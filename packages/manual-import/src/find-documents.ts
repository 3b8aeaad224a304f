import { readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import { InputError } from '@kbqa/kb-index';
import { formatOf, needsConverting } from './formats.js';

export interface FoundFile {
  path: string;
  /** What its document is called. */
  name: string;
  /** In bytes. */
  size: number;
}

const isIncidental = (name: string): boolean => /^(?:\.|~\$|node_modules$)/.test(name);

/** Lengthens the names that clash, a folder at a time, until they differ. */
function makeNamesDistinct(files: FoundFile[]): void {
  for (let lengthened = true; lengthened;) {
    lengthened = false;
    const counts = new Map<string, number>();
    for (const { name } of files) counts.set(name, (counts.get(name) ?? 0) + 1);
    for (const file of files.filter(({ name }) => counts.get(name)! > 1)) {
      const longer = resolve(file.path)
        .split(sep)
        .slice(-file.name.split('/').length - 1)
        .join('/');
      lengthened ||= longer !== file.name;
      file.name = longer;
    }
  }
}

/** Turns files and folders into files, each once. `onFault` is told of what in a folder cannot be opened. */
export function findDocuments(
  paths: readonly string[],
  onFault: (path: string, cause: unknown) => void,
): FoundFile[] {
  const files: FoundFile[] = [];
  const seen = new Set<string>();

  function add(path: string, name: string | undefined): void {
    const wanted = name === undefined || formatOf(name) !== undefined || needsConverting(name);
    try {
      const stats = statSync(path);
      if (!stats.isDirectory() && !(wanted && stats.isFile())) return;
      // This also stops at a link that leads back to a folder above it.
      const real = realpathSync.native(path);
      if (seen.has(real)) return;
      seen.add(real);
      if (stats.isFile()) return void files.push({ path, name: name ?? basename(path), size: stats.size });
      for (const entry of readdirSync(path).sort()) {
        if (!isIncidental(entry)) add(join(path, entry), name ? `${name}/${entry}` : entry);
      }
    } catch (cause) {
      const { code } = cause as NodeJS.ErrnoException;
      const missing = code === 'ENOENT' || code === 'ENOTDIR';
      if (missing && !name) throw new InputError('There is no such file or folder.', { file: path, cause });
      if (wanted || !missing) onFault(path, cause);
    }
  }

  for (const path of paths) add(path, undefined);
  makeNamesDistinct(files);
  return files;
}
