import { words } from '@kbqa/kb-index';
import type { ManualAnswer, Source } from './manual-answer.js';

/** A question with what a right answer draws on, or says, or both. With neither, it should be declined. */
export interface ManualQuestion {
  question: string;
  /** Sections, each by its id, its heading or its document's name. Any one of them is right. */
  relevant: readonly string[];
  answers: readonly string[];
}

const HEADING_NUMBER = /^(?:\d+(?:\.\d+)+\.?|(?:\d+|[A-Z]|[IVX]+)[.)]|\d+(?= \p{Lu})) +/u;

type Citation = Pick<Source, 'id' | 'document' | 'section'>;

/** The names by which a label may refer to a source. */
export function namesOf({ id, document, section }: Citation): string[] {
  const heading = section.split(' > ').at(-1)!;
  return [id, document, section, heading, heading.replace(HEADING_NUMBER, '')].map(nameKey);
}

export const nameKey = (name: string): string => name.trim().toLowerCase();

export const isRelevant = (source: Citation, { relevant }: Pick<ManualQuestion, 'relevant'>): boolean =>
  namesOf(source).some((name) => relevant.some((other) => nameKey(other) === name));

/** The share of one text's words that the other has too. */
function covered(text: string, other: string): number {
  const [own, others] = [words(text), new Set(words(other))];
  return own.filter((word) => others.has(word)).length / (own.length || 1);
}

/**
 * Whether an answer is right. Its first source must be relevant, and a span or a yes must not be at odds with the
 * label. Long answers are worded too freely for that, so their words count only where the label names no section.
 */
export function isRightAnswer(
  { type, text, sources }: Pick<ManualAnswer, 'type' | 'text' | 'sources'>,
  label: ManualQuestion,
): boolean {
  const { relevant, answers } = label;
  if (sources.length === 0 || relevant.length + answers.length === 0) return false;
  if (relevant.length > 0 && !isRelevant(sources[0], label)) return false;
  if (answers.length === 0) return true;

  const verdicts = answers
    .map((answer) => words(answer)[0])
    .filter((word) => word === 'yes' || word === 'no');
  if (type === 'confirmation' && verdicts.length > 0) return verdicts.some((word) => word === words(text)[0]);
  if (type === 'factoid')
    return answers.some((answer) => Math.max(covered(answer, text), covered(text, answer)) > 0.5);
  return relevant.length > 0 || answers.some((answer) => covered(answer, text) > 0.5);
}
