import type { Doubt } from './answer.js';
import { belowThreshold } from './format-confidence.js';
import type { Evidence } from './verdict.js';

export const NAMES_NOTHING = 'The question names nothing in the knowledge base.';

const quote = (words: readonly string[]): string => words.map((word) => `"${word}"`).join(', ');

/** The cause of a doubt, as a sentence for the person who asked. */
export function explainDoubt(doubt: Doubt, evidence: Evidence, threshold: number): string {
  const { question, readings, confidence, unexplained, unsupported } = evidence;
  const best = readings.at(0);
  if (!best || doubt === 'no-entity') return NAMES_NOTHING;

  const leftOver = unexplained.length > 0 ? ` Nothing accounts for ${quote(unexplained)}.` : '';
  switch (doubt) {
    case 'unsupported-question':
      return `The question asks for more than a recorded fact: ${quote(unsupported)}.`;
    case 'no-such-fact':
      return confidence >= threshold && best.total === 0
        ? `That is not recorded: ${best.label}.`
        : `The knowledge base has no such fact about ${best.subject.name}.${leftOver}`;
    case 'ambiguous-entity':
      return `${quote([question.slice(best.mention.start, best.mention.end)])} could mean more than one thing.`;
    case 'ambiguous-predicate':
      return `The question could ask for more than one fact about ${best.subject.name}.`;
    case 'unfamiliar-question':
      return `The question is unlike those that the model learned from.${leftOver}`;
    case 'low-confidence':
      // A tie is declined at any threshold, and a certified one can be low.
      return confidence < threshold
        ? `${belowThreshold(confidence, threshold)}${leftOver}`
        : `Another reading is nearly as likely as the best.${leftOver}`;
  }
}
