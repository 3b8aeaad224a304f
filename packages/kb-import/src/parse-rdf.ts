import { InputError } from '@kbqa/kb-index';
import type { Quad } from '@rdfjs/types';
import { readText, readWholeText, splitFileName, type FileSource } from './file-source.js';
import { formatOf, type RdfSyntax } from './formats.js';
import { parseJsonLd } from './parse-json-ld.js';
import { parseRdfXml } from './parse-rdf-xml.js';

export interface ParseRdfOptions {
  /** Taken from the file's name when left out. */
  syntax?: RdfSyntax;
  /** What relative IRIs resolve against. The default holds the file's name but not its folder. */
  baseIri?: string;
}

export const defaultBaseIri = (name: string): string =>
  `file:///${encodeURIComponent(splitFileName(name).stem)}`;

/** Calls `onQuad` for each quad of an RDF file, as written. A syntax error is an `InputError` with its line. */
export async function parseRdf(
  source: FileSource,
  onQuad: (quad: Quad) => void,
  options: ParseRdfOptions = {},
): Promise<void> {
  const { syntax = formatOf(source.name), baseIri = defaultBaseIri(source.name) } = options;
  const file = source.name;
  if (syntax === 'JSON-LD') return parseJsonLd(await readWholeText(source), file, baseIri, onQuad);

  const rest = readText(source);
  const first = await rest.next();
  if (first.done) return;
  const pieces = (async function* () {
    yield first.value;
    yield* rest;
  })();
  if (syntax !== 'RDF/XML') return parseWithN3(pieces, file, syntax ?? 'Turtle', baseIri, onQuad);
  // Ontology editors save Turtle as .owl too.
  const isTurtle = /^\s*(#|@?(prefix|base)\s)/i.test(first.value);
  return isTurtle
    ? parseWithN3(pieces, file, 'Turtle', baseIri, onQuad)
    : parseRdfXml(pieces, file, baseIri, onQuad);
}

async function parseWithN3(
  pieces: AsyncIterable<string>,
  file: string,
  format: string,
  baseIRI: string,
  onQuad: (quad: Quad) => void,
): Promise<void> {
  const { Parser } = await import('n3');
  // The parser needs only `on` of a stream, and calling its listeners directly saves a queue of quads.
  const listeners = new Map<string, (text?: string) => void>();
  const input = { on: (event: string, listener: () => void) => listeners.set(event, listener) };
  let failure: (Error & { context?: { line?: number } }) | undefined;
  new Parser({ format, baseIRI }).parse(input as never, (error: Error | null, quad: Quad | null) => {
    if (error) failure ??= error;
    else if (quad) onQuad(quad);
  });
  const send = (event: string, text?: string) => {
    listeners.get(event)?.(text);
    if (!failure) return;
    const fault = failure.message.replace(/ on line \d+\.$/, '').slice(0, 200);
    throw new InputError(`This is not valid ${format}. ${fault}.`, {
      file,
      line: failure.context?.line,
      cause: failure,
    });
  };
  for await (const text of pieces) send('data', text);
  send('end');
}
