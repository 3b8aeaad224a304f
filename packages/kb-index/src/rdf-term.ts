import { XSD_STRING } from './fact.js';
import type { Value } from './knowledge-base.js';

/** An entity, or a literal if it has a datatype or a language. */
export type Term = Omit<Value, 'name'>;

export const DEFAULT_BASE = 'urn:kbqa:';

// RFC 3987, so that a strict store takes whatever passes.
const CHARACTER = String.raw`(?:[\w\-.~!$&'()*+,;=\u00a0-\ud7ff\uf900-\ufdcf\ufdf0-\uffef\u{10000}-\u{1fffd}\u{20000}-\u{2fffd}]|%[\da-fA-F]{2})`;
const AUTHORITY = String.raw`//(?:(?:${CHARACTER}|:)*@)?(?:${CHARACTER}*|\[[\da-fA-F:.]+\])(?::\d*)?(?=[/?#]|$)`;
const PART = `(?:${CHARACTER}|[:@/?])*`;
const IRI = new RegExp(
  String.raw`^[a-zA-Z][a-zA-Z\d+.\-]*:(?:${AUTHORITY}|(?!//))${PART}(?:#${PART})?$`,
  'u',
);

export const isIri = (id: string): boolean => IRI.test(id);

export const isLanguageTag = (tag: string): boolean => /^[a-z]+(-[a-z\d]+)*$/i.test(tag);

/** An IRI as it is, and any other id percent-escaped after the base. */
export function iriOf(id: string, base = DEFAULT_BASE): string {
  return isIri(id) ? id : base + encodeURIComponent(id.toWellFormed()).replaceAll('%2F', '/');
}

/** A term as both SPARQL and N-Triples spell it. No text can break out of it. */
export function writeTerm({ id, datatype, language }: Term, base?: string): string {
  if (!datatype && !language) return `<${iriOf(id, base)}>`;
  // JSON's escapes are valid in both. Some stores expand \u before they parse, even after an escaped backslash.
  const quoted = JSON.stringify(id.toWellFormed()).replace(/\\\\[uU]?/g, (escaped) =>
    escaped.replace('u', '\\u0075').replace('U', '\\u0055'),
  );
  if (language) {
    if (!isLanguageTag(language)) throw new RangeError(`"${language}" is not a language tag.`);
    return `${quoted}@${language}`;
  }
  return !datatype || datatype === XSD_STRING ? quoted : `${quoted}^^<${iriOf(datatype, base)}>`;
}
