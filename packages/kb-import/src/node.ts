import { resolve } from 'node:path';
import { InputError } from '@kbqa/kb-index';
import { readWholeText } from './file-source.js';
import { fileSource, findFiles, sizedFileSource } from './find-files.js';
import { importSources, type ImportOptions, type ImportResult } from './import-sources.js';
import type { Mapping } from './mapping.js';
import { loadJsonParser } from './parse-json.js';

export { fileSource } from './find-files.js';

export interface ImportFilesOptions extends Omit<ImportOptions, 'names' | 'mapping' | 'mappingName'> {
  /** The path of a headerless file of ids and names. */
  names?: string;
  /** A mapping, or the path of a JSON file that holds one. The default is a folder's `mapping.json`. */
  mapping?: string | Mapping;
}

async function readMapping(path: string): Promise<Mapping> {
  const text = await readWholeText(fileSource(path));
  // Unlike JSON.parse, this names the line of a fault.
  (await loadJsonParser({ strict: true }))(text, path);
  return JSON.parse(text) as Mapping;
}

/** Imports files and folders into one knowledge base. */
export async function importFiles(
  paths: readonly string[],
  options: ImportFilesOptions = {},
): Promise<ImportResult> {
  const found = await findFiles(paths);
  const mapping = options.mapping ?? found.mappings.at(0);
  const mappingName = typeof mapping === 'string' ? mapping : undefined;
  // An unused mapping may be the one that keeps a column private.
  const unused = found.mappings.find(
    (path) => !options.mapping && resolve(path) !== resolve(found.mappings[0]),
  );
  if (unused) throw new InputError('Only one mapping can apply. Merge them into one file.', { file: unused });
  if (mappingName && !options.mapping) found.notes.push(`Used the mapping in ${mappingName}.`);

  // Each file is read once, in the first role that it has.
  const taken = new Set(mappingName ? [resolve(mappingName)] : []);
  const open = (files: string[]) =>
    Promise.all(
      files.filter((path) => !taken.has(resolve(path)) && taken.add(resolve(path))).map(sizedFileSource),
    );
  const names = await open([options.names ?? [], found.names].flat());
  const facts = (await open(found.facts)).map((source) => ({ ...source, triples: true }));

  const { index, notes } = await importSources([...facts, ...(await open(found.files))], {
    ...options,
    names,
    mapping: typeof mapping === 'string' ? await readMapping(mapping) : mapping,
    mappingName,
  });
  return { index, notes: [...found.notes, ...notes] };
}
