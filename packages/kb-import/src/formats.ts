import { splitFileName } from './file-source.js';

export type RdfSyntax = 'N-Triples' | 'N-Quads' | 'Turtle' | 'TriG' | 'RDF/XML' | 'JSON-LD';
export type Format = RdfSyntax | 'delimited' | 'XLSX' | 'JSON' | 'JSON Lines';

const FORMATS = new Map<string, Format>([
  ['nt', 'N-Triples'],
  ['nq', 'N-Quads'],
  ['ttl', 'Turtle'],
  ['n3', 'Turtle'],
  ['trig', 'TriG'],
  ['rdf', 'RDF/XML'],
  ['rdfs', 'RDF/XML'],
  ['owl', 'RDF/XML'],
  ['xml', 'RDF/XML'],
  ['jsonld', 'JSON-LD'],
  ['csv', 'delimited'],
  ['tsv', 'delimited'],
  ['tab', 'delimited'],
  ['psv', 'delimited'],
  ['txt', 'delimited'],
  ['xlsx', 'XLSX'],
  ['json', 'JSON'],
  ['jsonl', 'JSON Lines'],
  ['ndjson', 'JSON Lines'],
]);

export const EXTENSIONS = [...FORMATS.keys()];

export const formatOf = (name: string): Format | undefined => FORMATS.get(splitFileName(name).extension);
