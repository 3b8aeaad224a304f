import { readFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import type { Document } from './document.js';
import { checkSize } from './file-content.js';
import { findDocuments, type FoundFile } from './find-documents.js';
import { formatAdvice, formatOf } from './formats.js';
import { parseDocuments, type ParseOptions } from './parse-documents.js';
import { Refusal } from './refusal.js';

export interface SkippedFile {
  /** Its path, starting with the one that was given. */
  file: string;
  reason: string;
}

export interface ReadProgress {
  stage: 'read';
  /** In files. */
  done: number;
  total: number;
  /** The name of the file that was last read. */
  detail?: string;
}

export interface ReadOptions {
  onProgress?: (progress: ReadProgress) => void;
  signal?: AbortSignal;
}

export interface ReadResult {
  documents: Document[];
  /** Files that are left out, or of which some pages are. */
  skipped: SkippedFile[];
}

function reasonFor(error: unknown, name = ''): string {
  const { code, message } = error as NodeJS.ErrnoException;
  if (code === 'EACCES') return 'You have no permission to read this.';
  if (error instanceof Refusal) return message;
  if (!message.startsWith(`${name}:`)) return `This cannot be read: ${message}`;
  return message
    .slice(name.length + 1)
    .replace(/^(\d+):/, 'Line $1:')
    .trim();
}

function readFound({ path, name, size }: FoundFile, options: ParseOptions): Promise<Document[]> {
  const format = formatOf(name);
  if (!format) throw new Refusal(formatAdvice(name));
  checkSize(size, format);
  // For thousands of small files, going through the thread pool takes about as long as parsing them.
  return parseDocuments(name, readFileSync(path), options);
}

/** Reads files and folders. A file that cannot be read is named in `skipped`, and the others are still read. */
export async function readDocuments(
  paths: readonly string[],
  options: ReadOptions = {},
): Promise<ReadResult> {
  const { onProgress, signal } = options;
  const documents: Document[] = [];
  const skipped: SkippedFile[] = [];
  const files = findDocuments(paths, (file, cause) => skipped.push({ file, reason: reasonFor(cause) }));
  const names = new Set<string>();
  onProgress?.({ stage: 'read', done: 0, total: files.length });
  for (const [at, file] of files.entries()) {
    await setImmediate();
    signal?.throwIfAborted();
    const onSkip = (reason: string) => void skipped.push({ file: file.path, reason });
    try {
      const read = await readFound(file, { signal, onSkip });
      const clash = read.find(({ name }) => names.has(name));
      if (clash)
        throw new Refusal(`The id "${clash.name}" is already used by another file. Make the ids distinct.`);
      for (const document of read) {
        names.add(document.name);
        documents.push(document);
      }
    } catch (error) {
      signal?.throwIfAborted();
      onSkip(reasonFor(error, file.name));
    }
    onProgress?.({ stage: 'read', done: at + 1, total: files.length, detail: file.name });
  }
  return { documents, skipped };
}
