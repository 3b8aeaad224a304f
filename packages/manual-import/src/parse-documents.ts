import { InputError } from '@kbqa/kb-index';
import type { Document } from './document.js';
import { checkSize, fileBytes, fileText } from './file-content.js';
import { formatAdvice, formatOf, type Format } from './formats.js';
import type { Reading } from './part.js';
import { readCorpus } from './read-corpus.js';
import { readPlainText } from './read-plain-text.js';
import { Refusal } from './refusal.js';
import { toSections } from './sections.js';

export interface ParseOptions {
  signal?: AbortSignal;
  /** Is told of what is left out of a file that is otherwise read, such as its scanned pages. */
  onSkip?: (reason: string) => void;
}

async function read(
  name: string,
  bytes: Uint8Array,
  format: Format,
  options: ParseOptions,
): Promise<Reading> {
  if (format === 'pdf' || format === 'docx') {
    const content = await fileBytes(name, bytes, format);
    if (format === 'pdf') return (await import('./read-pdf.js')).readPdf(content, options);
    return (await import('./read-docx.js')).readDocx(content);
  }
  const text = await fileText(name, bytes, format);
  if (format === 'html') return (await import('./read-html.js')).readHtml(text);
  if (format === 'markdown') return (await import('./read-markdown.js')).readMarkdown(text);
  return { parts: readPlainText(text) };
}

async function parse(name: string, bytes: Uint8Array, options: ParseOptions): Promise<Document[]> {
  const format = formatOf(name);
  if (!format) throw new Refusal(formatAdvice(name));
  if (bytes.length === 0) throw new Refusal('This file is empty.');
  checkSize(bytes.length, format);
  if (format === 'corpus') return readCorpus(await fileText(name, bytes, format), options.signal);
  const reading = await read(name, bytes, format, options);
  const sections = toSections(name, reading.parts);
  const title = reading.title || soleTopHeading(sections.map(({ headings }) => headings));
  return sections.length > 0 ? [{ name, ...(title && { title }), sections }] : [];
}

/** The first heading is the title if no other is of its rank. */
function soleTopHeading(paths: string[][]): string | undefined {
  const top = paths.filter((headings) => headings.length === 1);
  return top.length === 1 ? top[0][0] : undefined;
}

/**
 * Reads a file's bytes. The name's ending gives the format, and `.gz` means gzip. A JSON Lines corpus gives
 * a document for each record, and any other file gives one.
 */
export async function parseDocuments(
  name: string,
  bytes: Uint8Array,
  options: ParseOptions = {},
): Promise<Document[]> {
  options.signal?.throwIfAborted();
  try {
    const documents = await parse(name, bytes, options);
    if (documents.length === 0) throw new Refusal('This file holds no text.');
    return documents;
  } catch (error) {
    throw error instanceof Refusal ? new InputError(error.message, { file: name, ...error.where }) : error;
  }
}
