import { IndexBuilder, InputError, type KbIndex } from '@kbqa/kb-index';
import { readRows } from './delimited-rows.js';
import { storedBytes, type FileSource } from './file-source.js';
import { addNames, addTriples } from './triples.js';

export interface ImportProgress {
  stage: 'Reading' | 'Indexing';
  /** The file being read. */
  detail?: string;
  /** Bytes read so far, over all files. */
  done: number;
  /** Absent unless every file's size is known. */
  total?: number;
}

export interface ImportOptions {
  /** Headerless files of ids and names. */
  names?: FileSource | readonly FileSource[];
  onProgress?: (progress: ImportProgress) => void;
  signal?: AbortSignal;
}

export interface ImportResult {
  index: KbIndex;
  /** What was inferred, in plain words. */
  notes: string[];
}

export async function importSources(
  sources: readonly FileSource[],
  options: ImportOptions = {},
): Promise<ImportResult> {
  const names = [options.names ?? []].flat();
  const total = [...names, ...sources].reduce((sum, { size }) => sum + (size ?? NaN), 0) || undefined;
  let done = 0;
  async function* watch(source: FileSource): AsyncGenerator<Uint8Array> {
    for await (const bytes of storedBytes(source)) {
      options.signal?.throwIfAborted();
      done += bytes.length;
      options.onProgress?.({ stage: 'Reading', detail: source.name, done, total });
      yield bytes;
    }
  }
  const builder = new IndexBuilder();
  for (const source of sources) {
    await addTriples(
      source.name,
      readRows({ ...source, content: watch(source) }, { headerless: true }),
      builder,
    );
  }
  for (const source of names) await addNames({ ...source, content: watch(source) }, builder);
  const index = builder.build();
  if (index.predicates.length === 0)
    throw new InputError('There are no facts here.', { file: sources[0]?.name });
  return { index, notes: [] };
}
