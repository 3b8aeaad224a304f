import { InputError, type KbIndex } from '@kbqa/kb-index';
import { FactSink } from './fact-sink.js';
import { storedBytes, type FileSource } from './file-source.js';
import { checkMapping, notFound, sameName, type Mapping } from './mapping.js';
import { addRdfFacts } from './rdf-facts.js';
import type { RdfSource } from './rdf-source.js';
import { SourceReader } from './source-reader.js';
import { addTableFacts } from './table-facts.js';
import { addNames } from './triples.js';

export type Source = FileSource | RdfSource;

export interface ImportProgress {
  stage: 'Reading' | 'Indexing';
  /** While reading, the bytes read so far over all files. */
  done: number;
  /** Absent unless every file's size is known. */
  total?: number;
  /** The file being read. */
  detail?: string;
}

export interface ImportOptions {
  /** Headerless files of ids and names. */
  names?: FileSource | readonly FileSource[];
  mapping?: Mapping;
  /** What to call the mapping in messages. */
  mappingName?: string;
  /** The languages of RDF labels and values, best first. The default is English. */
  languages?: readonly string[];
  /** The IRIs of the named graphs to read, and `default` for the default graph. All are read when left out. */
  graphs?: readonly string[];
  onProgress?: (progress: ImportProgress) => void;
  signal?: AbortSignal;
}

export interface ImportResult {
  index: KbIndex;
  /** What was inferred and what was left out, in plain words. */
  notes: string[];
}

/** Wraps files so that reading them reports progress, heeds the signal, and refuses an empty one. */
function watcher(files: readonly FileSource[], { onProgress, signal }: ImportOptions) {
  const total = files.reduce((sum, { size }) => sum + (size ?? NaN), 0) || undefined;
  let done = 0;
  async function* watch(file: FileSource): AsyncGenerator<Uint8Array> {
    const start = done;
    for await (const bytes of storedBytes(file)) {
      signal?.throwIfAborted();
      done += bytes.length;
      onProgress?.({ stage: 'Reading', done, total, detail: file.name });
      yield bytes;
    }
    if (done === start) throw new InputError('This file is empty.', { file: file.name });
  }
  return (file: FileSource): FileSource => ({ ...file, content: watch(file) });
}

function checkChoices(
  reader: SourceReader,
  { mapping, graphs = [] }: ImportOptions,
  mappingFile: string,
): void {
  for (const name of Object.keys(mapping?.tables ?? {})) {
    if (!reader.tableNames.some((found) => sameName(found, name))) {
      throw notFound('table', name, reader.tableNames, mappingFile);
    }
  }
  const missing = graphs.find((name) => !reader.graphNames.has(name));
  if (missing !== undefined) {
    const found = [...reader.graphNames].slice(0, 20).join(', ') || 'none';
    throw new InputError(`There is no graph ${missing} in the data. Found: ${found}.`);
  }
}

/** Imports files of any supported format, and RDF/JS sources, into one knowledge base. */
export async function importSources(
  sources: readonly Source[],
  options: ImportOptions = {},
): Promise<ImportResult> {
  const { graphs, signal, mappingName = 'mapping' } = options;
  if (sources.length === 0) throw new InputError('Give at least one file to import.');
  const mapping =
    options.mapping === undefined ? { file: mappingName } : await checkMapping(options.mapping, mappingName);
  const names = [options.names ?? []].flat();
  const watched = watcher([...names, ...sources.filter((source) => 'content' in source)], options);
  const sink = new FactSink(mapping);
  const reader = new SourceReader(sink, mapping, { graphs, signal, hasNames: names.length > 0 });

  // First, so that the user's names are the main ones. A data set may have an empty names file.
  for (const file of names) if (file.size !== 0) await addNames(watched(file), sink);
  for (const source of sources) {
    await ('content' in source ? reader.readFile(watched(source)) : reader.readQuads(source));
  }
  checkChoices(reader, options, mapping.file);

  options.onProgress?.({ stage: 'Indexing', done: 0 });
  const { tables, graph, notes } = reader;
  if (tables.length === 1 && tables[0].columns.length < 2) {
    throw new InputError(
      'This has one column, so it holds no facts. Separate columns by commas, semicolons or tabs.',
      {
        file: tables[0].file,
        line: 1,
      },
    );
  }
  const tableNotes = tables.length > 0 ? await addTableFacts(tables, mapping, sink) : [];
  const rdfNotes = addRdfFacts(graph, options.languages?.length ? options.languages : ['en'], sink);
  signal?.throwIfAborted();
  const index = sink.build();
  if (index.predicates.length === 0) {
    const file = sources.map(({ name }) => name ?? 'RDF/JS source').join(', ');
    throw new InputError(
      'There are no facts here. A knowledge base needs at least one triple, row or record.',
      { file },
    );
  }
  return { index, notes: [...tableNotes, ...notes, ...rdfNotes] };
}
