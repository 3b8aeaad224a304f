import { belowThreshold, isTooLong, TOO_LONG, type ManualAnswer, type ManualDoubt } from '@kbqa/answerer';
import { contentOf } from './content.js';
import type { Draft } from './draft.js';
import { isReadable } from './question-form.js';

/**
 * The confidence at which a question is answered, unless an error rate is asked for. It is lower than for facts: an
 * answer here is the manual's own text under its heading, so a reader sees at once when it is beside the point.
 */
export const MANUAL_THRESHOLD = 0.5;

export interface Judgement {
  confidence: number;
  calibrated: boolean;
  threshold: number;
}

const NO_CONTENT = { text: '', items: [], ordered: false, evidence: null, warnings: [], cited: [] };

/** Whether confidence alone decides it. */
export const isAnswerable = ({ reading, rivals }: Draft): boolean =>
  reading !== undefined && !reading.lacksAnswer && rivals.length === 0;

/** The verdict rule. */
export function decide(draft: Draft, { confidence, calibrated, threshold }: Judgement): ManualAnswer {
  const { question, reading, sources, cited, rivals } = draft;
  const answerable = isAnswerable(draft);
  const doubt = answerable && confidence >= threshold ? null : causeOfDoubt(draft);
  const isAmbiguous = doubt === 'conflicting-sections';
  return {
    question,
    status: doubt === null ? 'answered' : isAmbiguous ? 'ambiguous' : 'declined',
    type: reading?.type ?? 'descriptive',
    ...(reading && doubt === null ? { ...contentOf(reading), cited } : structuredClone(NO_CONTENT)),
    confidence,
    calibrated,
    doubt,
    reason: doubt && explain(doubt, draft, confidence, threshold),
    answerable,
    sources,
    rivals: isAmbiguous ? rivals : [],
    parts: [],
  };
}

function causeOfDoubt({
  question,
  reading,
  rivals,
  signs: { relevance = 0, coverage, certainty, support },
}: Draft): ManualDoubt {
  if (!isReadable(question)) return 'unsupported-question';
  const seemsUnrelated = relevance < -3 || (coverage < 0.5 && relevance <= 0);
  if (!reading || (seemsUnrelated && support <= 0)) return 'not-in-manual';
  if (rivals.length > 0) return 'conflicting-sections';
  return reading.lacksAnswer || certainty < 0.6 ? 'no-answer-in-source' : 'low-confidence';
}

function explain(
  doubt: ManualDoubt,
  { question, sources: [best] }: Draft,
  confidence: number,
  threshold: number,
): string {
  switch (doubt) {
    case 'unsupported-question':
      return isTooLong(question) ? TOO_LONG : 'The question has no words.';
    case 'not-in-manual':
      return 'The manual does not seem to cover this, at least in these words.';
    case 'conflicting-sections':
      return 'The answer depends on which section applies.';
    case 'no-answer-in-source':
      return `"${best?.section || best?.document}" is about this, but does not clearly give the answer.`;
    case 'low-confidence':
      return belowThreshold(confidence, threshold);
  }
}
