import { LANGUAGE_STRING, XSD, XSD_STRING, type Term } from '@kbqa/kb-index';

/**
 * A result's terms by variable, as the store spelled them. A blank node's id begins with `_:`, and holds
 * only within its response.
 */
export type Row = Readonly<Record<string, Term>>;

interface JsonTerm {
  type: string;
  value: string;
  datatype?: string;
  'xml:lang'?: string;
}

/** Stores of RDF 1.0, Virtuoso among them, count `"a"` and `"a"^^xsd:string` as two rows. */
const UNTYPED = '';

export const isLiteral = (term: Term): boolean => term.datatype !== undefined;
export const isBlank = (term: Term): boolean => !isLiteral(term) && term.id.startsWith('_:');
export const termKey = ({ id, datatype = '', language = '' }: Term): string =>
  `${datatype} ${language} ${id}`;

/** Virtuoso rounds a floating-point `?value` to six digits, but not its string. */
export const BIND_DIGITS = 'BIND(IF(isNumeric(?value), STR(?value), "") AS ?digits)';

function shortestFloat(digits: string): string {
  const spellings = Array.from({ length: 9 }, (_, at) => Number(Number(digits).toPrecision(at + 1)));
  return String(spellings.find((each) => Math.fround(each) === Math.fround(Number(digits))) ?? digits);
}

/** The `?value` of a row whose query has `BIND_DIGITS`, in the spelling that an index would have. */
export function exactValue({ value, digits }: Row): Term {
  const { id, datatype } = value;
  if (datatype === UNTYPED) return { id, datatype: XSD_STRING };
  if (datatype === `${XSD}boolean`) return { id: String(id === '1' || id === 'true'), datatype };
  if (!digits?.id || digits.id === id) return value;
  if (datatype === `${XSD}double`) return { id: digits.id, datatype };
  return datatype === `${XSD}float` ? { id: shortestFloat(digits.id), datatype } : value;
}

function termOf({ type, value, datatype = UNTYPED, 'xml:lang': language }: JsonTerm): Term {
  if (type === 'uri') return { id: value };
  if (type === 'bnode') return { id: `_:${value}` };
  // A quoted triple has parts in place of text.
  if (typeof value !== 'string') return { id: `_:${JSON.stringify(value)}` };
  if (language) return { id: value, datatype: LANGUAGE_STRING, language: language.toLowerCase() };
  return { id: value, datatype };
}

/** The rows of SPARQL JSON results, or nothing if the text is something else or is cut short. */
export function parseRows(text: string): Row[] | undefined {
  try {
    const { results } = JSON.parse(text) as { results: { bindings: Record<string, JsonTerm>[] } };
    return results.bindings.map((row) =>
      Object.fromEntries(Object.entries(row).map(([variable, term]) => [variable, termOf(term)])),
    );
  } catch {
    return undefined;
  }
}
