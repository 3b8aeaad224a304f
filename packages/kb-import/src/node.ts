import { resolve } from 'node:path';
import { findFiles, sizedFileSource } from './find-files.js';
import { importSources, type ImportOptions, type ImportResult } from './import-sources.js';

export { fileSource } from './find-files.js';

export interface ImportFilesOptions extends Omit<ImportOptions, 'names' | 'mapping'> {
  /** The path of a headerless file of ids and names. */
  names?: string;
}

/** Imports files and folders into one knowledge base. */
export async function importFiles(
  paths: readonly string[],
  options: ImportFilesOptions = {},
): Promise<ImportResult> {
  const found = await findFiles(paths);
  const namesFiles = [options.names ?? [], found.names].flat();
  const taken = new Set(namesFiles.map((path) => resolve(path)));
  const untaken = (files: string[]) =>
    files.filter((path) => !taken.has(resolve(path)) && taken.add(resolve(path)));
  const open = (files: string[]) => Promise.all(files.map(sizedFileSource));

  const facts = (await open(untaken(found.facts))).map((source) => ({ ...source, triples: true }));
  const { index, notes } = await importSources([...facts, ...(await open(untaken(found.files)))], {
    ...options,
    names: await open(namesFiles),
  });
  return { index, notes: [...found.notes, ...notes] };
}
