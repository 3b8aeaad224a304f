import type { Adjacency } from './adjacency.js';
import { XSD } from './fact.js';
import type { Entity, ValueKind } from './knowledge-base.js';
import { NONE } from './number-list.js';

/** A plain 1984 may be a year or a number. Only the predicate's other values can tell. */
type Look = ValueKind | 'year';

const LOOKS: readonly Look[] = ['entity', 'text', 'number', 'date', 'boolean', 'year'];
const YEAR_SHARE = 0.9;

export function kindOfDatatype(datatype: string): ValueKind {
  const name = datatype.startsWith(XSD) ? datatype.slice(XSD.length) : datatype.replace(/^xsd:|.*/, '');
  if (/^(decimal|double|float|long|int|short|byte|unsigned.*|.*integer)$/i.test(name)) return 'number';
  if (/^(date.*|time|g(Year|Month|Day).*)$/.test(name)) return 'date';
  return name === 'boolean' ? 'boolean' : 'text';
}

export function lookOfText(text: string): Look {
  if (/^(1\d|20)\d\d$/.test(text)) return 'year';
  // A leading zero marks a code, such as a postcode.
  if (/^[+-]?((0|[1-9]\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?|\.\d+)(e[+-]?\d+)?$/i.test(text)) return 'number';
  if (/^-?\d{4}-(0\d|1[0-2])(-[0-3]\d([T ]\d\d:\d\d.*|Z)?)?$/.test(text)) return 'date';
  return /^(true|false)$/i.test(text) ? 'boolean' : 'entity';
}

/** For each predicate, its number of facts and what most of its known values are. */
export function surveyPredicates(
  { starts, predicates, targets }: Adjacency,
  predicateCount: number,
  lookOf: (entity: Entity) => Look,
): { facts: number; valueKind: ValueKind }[] {
  const looks = new Int8Array(starts.length - 1).fill(-1);
  const facts = new Uint32Array(predicateCount);
  const votes = new Uint32Array(predicateCount * LOOKS.length);
  for (let row = 0; row < targets.length; row++) {
    const target = targets[row];
    facts[predicates[row]]++;
    if (target === NONE) continue;
    if (looks[target] < 0) looks[target] = LOOKS.indexOf(lookOf(target));
    votes[predicates[row] * LOOKS.length + looks[target]]++;
  }
  return Array.from(facts, (count, predicate) => ({
    facts: count,
    valueKind: commonestKind(votes.subarray(predicate * LOOKS.length, (predicate + 1) * LOOKS.length)),
  }));
}

function commonestKind([entity, text, number, date, boolean, year]: Uint32Array): ValueKind {
  if (year + date >= (year + date + number) * YEAR_SHARE) date += year;
  else number += year;
  const votes = [entity, text, number, date, boolean];
  return LOOKS[votes.indexOf(Math.max(...votes))] as ValueKind;
}
