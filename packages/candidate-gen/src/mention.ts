import type { Span } from './question.js';

/** How a span of the question matches a name. */
export type Match = 'exact' | 'inflected' | 'typo' | 'partial' | 'qualified';

export interface Mention extends Span {
  match: Match;
  /** The name index's number for the name that it matches. */
  name?: number;
  /** How alike the span and the name are, from 0 to 1. It is 1 when absent. */
  similarity?: number;
  /** The positions of words within it that are not the name's. */
  strangers?: readonly number[];
}

export interface NamedMention extends Mention {
  name: number;
}
