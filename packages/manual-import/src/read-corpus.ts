import { cleanText } from './clean-text.js';
import type { Document, Section } from './document.js';
import { readPlainText } from './read-plain-text.js';
import { Refusal } from './refusal.js';
import { toSections } from './sections.js';

interface CorpusRecord {
  id: string;
  title: string;
  text: string;
  path: string[];
}

const isText = (value: unknown): value is string => typeof value === 'string';

function parseRecord(json: string, line: number): CorpusRecord {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch (cause) {
    throw new Refusal('This is not JSON. Each line must be one {"id", "title", "text"} object.', {
      line,
      cause,
    });
  }
  const record = Object(value) as Record<string, unknown>;
  const [id, title, path] = [record.id ?? record._id, record.title ?? '', record.path ?? []];
  const { text } = record;
  if (!(typeof id === 'number' || (isText(id) && id))) {
    throw new Refusal('This record needs an "id" that is text or a number.', { line });
  }
  if (!isText(text)) throw new Refusal('This record needs a "text" that is a string.', { line });
  if (!isText(title)) throw new Refusal('The "title" of this record must be a string.', { line });
  // Other corpora use "path" for a file's name.
  const headings = Array.isArray(path) ? (path as unknown[]) : [];
  if (!headings.every(isText))
    throw new Refusal('The "path" of this record must be a list of headings.', { line });
  return { id: String(id), title: cleanText(title), text, path: headings.map(cleanText).filter(Boolean) };
}

async function toDocument({ id, title, text, path }: CorpusRecord): Promise<Document> {
  const lines = text.replace(/\r\n?/g, '\n');
  const parts = /^#{1,6} +\S/m.test(lines)
    ? (await import('./read-markdown.js')).readMarkdown(lines).parts
    : readPlainText(lines, { headings: false });
  const above = path.length > 0 ? path : title ? [title] : [];
  const sections = toSections(id, parts).map((section): Section => {
    const repeatsTitle = section.headings.length > 0 && section.headings[0] === above.at(-1);
    return { ...section, id, headings: [...above, ...section.headings.slice(repeatsTitle ? 1 : 0)] };
  });
  if (sections.length === 0) sections.push({ id, headings: above, blocks: [] });
  return { name: id, ...(title && { title }), sections };
}

/** Reads JSON Lines into one document for each record. */
export async function readCorpus(text: string, signal?: AbortSignal): Promise<Document[]> {
  const documents: Document[] = [];
  const lineOfId = new Map<string, number>();
  for (const [at, json] of text.split('\n').entries()) {
    if (!json.trim()) continue;
    signal?.throwIfAborted();
    const line = at + 1;
    const record = parseRecord(json, line);
    const first = lineOfId.get(record.id);
    if (first) throw new Refusal(`The id "${record.id}" is already used on line ${first}.`, { line });
    lineOfId.set(record.id, line);
    documents.push(await toDocument(record));
  }
  return documents;
}
