import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Progress } from '@kbqa/answerer';
import { holdsManifest, readFolder } from '@kbqa/answerer/node';
import { importFiles, type ImportFilesOptions } from '@kbqa/kb-import/node';
import { InputError, KbIndex, type KnowledgeBase } from '@kbqa/kb-index';
import { refuseManual } from './folder-kind.js';

/** Knowledge-base files or folders of them, a data set folder, one index or model folder, or an endpoint. */
export type Sources = string | readonly string[];

export interface SourceOptions {
  /** A headerless file of ids and names. */
  names?: string;
  /** Corrections to what is inferred about tables, or a JSON file of them. */
  mapping?: ImportFilesOptions['mapping'];
  /** The languages to take RDF names from, the preferred one first. */
  languages?: readonly string[];
  /** The named graphs to read. The default is all of them. */
  graphs?: readonly string[];
  onProgress?: (progress: Progress) => void;
  /** Told, in plain words, what was inferred, skipped or resumed. */
  onNote?: (note: string) => void;
  signal?: AbortSignal;
}

/** The index's name among the files of an index or model folder. */
export const INDEX_FILE = 'index.bin';

export const isDataSet = (folder: string): boolean =>
  ['facts.tsv', 'facts.tsv.gz', 'freebase-subsets'].some((name) => existsSync(join(folder, name)));

export const isEndpoint = (source: string): boolean => /^https?:\/\//i.test(source);

const DOCUMENT = /\.(pdf|docx|html?|md|markdown)$/i;

async function refuseDocuments(path: string): Promise<void> {
  const names = (await readdir(path).catch(() => undefined))?.filter((name) => !name.startsWith('.')) ?? [
    path,
  ];
  if (names.length === 0 || !names.every((name) => DOCUMENT.test(name))) return;
  throw new InputError(
    `Documents hold no facts to train on. To answer from them, run "kbqa manual ${path} --out DIR".`,
    { file: path },
  );
}

/** The knowledge base to train on: a SPARQL endpoint, or else an index of the sources. */
export async function openSources(sources: Sources, options: SourceOptions): Promise<KnowledgeBase> {
  const { names, mapping, languages, graphs, onProgress, signal } = options;
  const paths = [sources].flat();
  if (!paths.some(isEndpoint)) return loadSources(sources, options);
  if (paths.length > 1 || (names ?? mapping) !== undefined) {
    throw new InputError('An endpoint takes no other sources, names or mapping. Load them into its store.');
  }
  const { connect, credentialsFrom } = await import('@kbqa/kb-sparql');
  return connect(paths[0], {
    credentials: credentialsFrom(process.env),
    languages,
    graphs,
    onProgress,
    signal,
  });
}

export async function loadSources(sources: Sources, options: SourceOptions): Promise<KbIndex> {
  const { names, mapping, languages, graphs, onProgress, onNote, signal } = options;
  const paths = [sources].flat();
  if (paths.length === 0) throw new InputError('Name at least one file or folder of facts.');
  if (paths.some(isEndpoint)) {
    throw new InputError('An endpoint needs no index. Give its address to "kbqa train".');
  }

  const indexed = paths.find((path) => holdsManifest(path) && !isDataSet(path));
  if (indexed === undefined) {
    for (const path of paths) await refuseDocuments(path);
    const { index, notes } = await importFiles(paths, {
      names,
      mapping,
      languages,
      graphs,
      onProgress,
      signal,
    });
    for (const note of notes) onNote?.(note);
    return index;
  }

  if (paths.length > 1 || (names ?? mapping ?? languages ?? graphs) !== undefined) {
    throw new InputError(
      'These facts are indexed already, so other files, names, mappings, languages and graphs cannot be ' +
        'added. Give the original files instead.',
      { file: indexed },
    );
  }
  const { kind, files } = await readFolder(indexed);
  refuseManual(kind, indexed);
  if (!(INDEX_FILE in files)) throw new InputError(`This ${kind} model holds no facts.`, { file: indexed });
  onNote?.(`Using the facts indexed in ${indexed}. No other file there is read.`);
  return KbIndex.fromBytes(files[INDEX_FILE]);
}
