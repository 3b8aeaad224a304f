import { findHeader, isNumberOrDate } from './grid-table.js';
import { plainWords } from './table.js';
import { tripleColumns } from './triples.js';

const HEADER_WORD =
  /(^| )(id|key|code|name|title|label|type|category|description|date|year|value|price|country|city)$/;
const IDENTIFIER = /[_:/]|\p{Ll}\p{Lu}/u;
const TRIPLES_NAME = /^(facts|triples|kb)$/i;

const isPredicateLike = (cell: string) =>
  /^[\p{Ll}/]|^P\d+$|^<?\w+:\S|^\w+_\w+$/u.test(cell) && cell.length < 200;

/** Whether the first rows of a file are subjects, predicates and objects, and not a header and entities. */
export function holdsTriples(name: string, sample: readonly string[][], separator?: string): boolean {
  if (sample.length === 0) return false;
  if (tripleColumns(sample[findHeader(sample)])) return true;
  const triples = sample.filter((cells) => cells.length >= 3 && cells.slice(3).every((cell) => cell === ''));
  const isNarrow = sample.every((cells) => cells.length <= 3);
  if (TRIPLES_NAME.test(name) && separator === '\t' && isNarrow) return true;
  if (triples.length * 2 < sample.length) return false;

  const [first = [], ...others] = triples.filter(([, predicate]) => predicate !== '');
  const [subject, predicate, object] = first;
  if (predicate === undefined || isNumberOrDate(predicate)) return false;
  // No header is repeated in its own column, or holds a number there.
  const differs = (cells: string[]) => cells.some((cell, at) => cell !== first[at]);
  const isHeaderWord = (cell: string) => HEADER_WORD.test(plainWords(cell)) && !/[:/]/.test(cell);
  const recurs = (at: number) =>
    first[at] !== '' && others.some((cells) => cells[at] === first[at] && differs(cells));
  if (recurs(1) || (recurs(0) && !isHeaderWord(subject))) return true;
  const predicates = others.filter((cells) => isPredicateLike(cells[1]));
  if (!isPredicateLike(predicate) || predicates.length < 0.75 * others.length) return false;
  if (isNumberOrDate(object) || isNumberOrDate(subject)) return true;
  if ([subject, object].some(isHeaderWord)) return false;
  if (others.some((cells) => [cells[0], cells[2]].some((cell) => cell === subject || cell === object)))
    return true;
  // A header spells its names alike, whereas a fact has a lower-case predicate between names.
  if (/^\p{Lu}/u.test(subject) && /^\p{Ll}/u.test(predicate)) return true;

  const standsOut = (at: number) =>
    others.length > 0 &&
    /^\p{Ll}/u.test(first[at]) &&
    others.every((cells) => /^[\p{Lu}\d]/u.test(cells[at]));
  const namesTable = subject.length > 2 && name.toLowerCase().startsWith(subject.slice(0, -1));
  const hasIdentifiers = (others.length > 0 ? others : [first]).some((cells) => IDENTIFIER.test(cells[1]));
  return !standsOut(0) && !standsOut(2) && !namesTable && (hasIdentifiers || separator === '\t');
}
