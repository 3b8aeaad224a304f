import { findQuantities, type Quantity } from './quantities.js';

/** What a question such as "the fewest" or "at least 5" wants of a quantity. */
export interface Comparison {
  wantsHigh: boolean;
  /** What to compare with. With none, the question wants the extreme. */
  bound: Quantity[];
  inclusive: boolean;
}

const HIGH =
  'at least|most|more|over|above|after|maximum|last|(?:high|larg|great|bigg|long|tall|heavi|lat|new|slow)e(?:r|st)';
const LOW =
  'at most|least|less|under|below|before|minimum|(?:few|low|small|short|light|earli|cheap)e(?:r|st)';
const COMPARISON = new RegExp(`\\b(?:(?<high>${HIGH})|${LOW})\\b(?<rest>.*)`, 's');

export function findComparison(question: string): Comparison | undefined {
  const found = COMPARISON.exec(question.toLowerCase());
  if (!found?.groups) return undefined;
  const { high, rest } = found.groups;
  const inclusive = found[0].startsWith('at ');
  // A bound follows "than", or else the word itself: "more wins than 5", "over 5".
  const bound = /\bthan\b(.*)/s.exec(rest)?.[1] ?? (/^ \W?\d/.test(rest) || inclusive ? rest : '');
  const firstWords = bound.trim().split(/\s+/).slice(0, 3).join(' ');
  return { wantsHigh: high !== undefined, bound: findQuantities(firstWords), inclusive };
}
