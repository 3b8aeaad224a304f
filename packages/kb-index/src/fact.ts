export const XSD = 'http://www.w3.org/2001/XMLSchema#';
export const XSD_STRING = `${XSD}string`;
export const LANGUAGE_STRING = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#langString';

export interface Literal {
  text: string;
  /** An XSD or other datatype IRI. The default is `xsd:string`. */
  datatype?: string;
  language?: string;
}

/** An object is an entity's id, a literal, or null when the value is unknown. */
export type Fact = readonly [subject: string, predicate: string, object: string | Literal | null];

/** Pairs of an id and a name, or each id's names. An id's first name is its main one. */
export type Names =
  Iterable<readonly [id: string, name: string]> | Readonly<Record<string, string | readonly string[]>>;

export interface LiteralType {
  datatype: string;
  language?: string;
}

/** One spelling for each type, since RDF holds `"a"` equal to `"a"^^xsd:string`, and `@EN` to `@en`. */
export function literalType({ datatype, language }: Omit<Literal, 'text'>): LiteralType {
  if (language) return { datatype: LANGUAGE_STRING, language: language.toLowerCase().replaceAll('_', '-') };
  return { datatype: datatype && datatype !== LANGUAGE_STRING ? datatype : XSD_STRING };
}

export function namePairs(names: Names): Iterable<readonly [id: string, name: string]> {
  if (Symbol.iterator in names) return names;
  return Object.entries(names).flatMap(([id, given]) => [given].flat().map((name) => [id, name] as const));
}
