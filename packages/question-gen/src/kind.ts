import type { Predicate, Value, ValueKind } from '@kbqa/kb-index';
import kinds from './english/kinds.json' with { type: 'json' };

/** What a step's values are, finely enough to choose between "who", "where", "when" and "how much". */
export type Kind =
  'person' | 'organisation' | 'place' | 'thing' | 'code' | 'text' | 'number' | 'money' | 'date' | 'boolean';

export interface KindWords {
  /** The value kinds that it can be stored as. */
  storedAs: string;
  /** Its question words. */
  asks: string;
  /** What any such value can be called. */
  types?: string;
  /** Words that may stand in any question for such a value. */
  words?: string;
}

export const kindWords: Record<Kind, KindWords> = kinds;

export const isAgent = (kind: Kind): boolean => kind === 'person' || kind === 'organisation';

/** Whether its values are things, with facts or members of their own. */
export const isThing = (kind: Kind): boolean => isAgent(kind) || kind === 'place' || kind === 'thing';

export const isNumeric = (kind: Kind): boolean => kind === 'number' || kind === 'money';

const PLAIN_KINDS: Record<ValueKind, Kind> = {
  entity: 'thing',
  text: 'thing',
  number: 'number',
  date: 'date',
  boolean: 'boolean',
};

export const plainKind = (kind: ValueKind): Kind => PLAIN_KINDS[kind];

/** The predicate's value kind, corrected by its values, since many files store years and numbers as text. */
export function observedKind({ valueKind, label }: Predicate, values: readonly Value[]): ValueKind {
  if (values.length === 0) return valueKind;
  const mostly = (pattern: RegExp) =>
    values.filter(({ id }) => pattern.test(id)).length >= 0.9 * values.length;
  if (mostly(/^(true|false|yes|no|y|n)$/i)) return 'boolean';
  if (valueKind === 'entity' && values.some(({ id, name }) => id !== name)) return valueKind;
  if (mostly(/^[01]$/) && /^(is|has) |^\w+ed$/i.test(label)) return 'boolean';
  if (mostly(/^\d{4}-\d\d/) || (mostly(/^(1\d|20)\d\d$/) && /\b(year|date)\b|^\w+ed\b/i.test(label)))
    return 'date';
  return valueKind === 'entity' && mostly(/^-?\d+(\.\d+)?$/) ? 'number' : valueKind;
}
