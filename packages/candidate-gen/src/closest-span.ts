import { distance } from 'fastest-levenshtein';
import { keyOf, type Question, type Span } from './question.js';

export interface ClosestSpan extends Span {
  /** One less the Levenshtein distance's share of the longer text. */
  similarity: number;
}

/** Of some spans, the one at the least Levenshtein distance from a name's words. The longer wins a tie. */
export function closestSpan(question: Question, name: readonly string[], spans: Iterable<Span>): ClosestSpan {
  const nameKey = name.join('');
  let closest = { start: 0, end: 0, similarity: 0 };
  let least = Infinity;
  for (const { start, end } of spans) {
    const key = keyOf(question, { start, end });
    const edits = distance(key, nameKey);
    if (edits < least || (edits === least && end - start > closest.end - closest.start)) {
      least = edits;
      closest = { start, end, similarity: 1 - edits / Math.max(key.length, nameKey.length) };
    }
  }
  return closest;
}

/** Every n-gram of a question, for n from 1 to `longest`. */
export function nGrams({ words }: Question, longest: number): Span[] {
  const spans: Span[] = [];
  for (let start = 0; start < words.length; start++) {
    for (let end = start + 1; end <= Math.min(words.length, start + longest); end++)
      spans.push({ start, end });
  }
  return spans;
}
