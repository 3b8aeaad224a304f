import { termsOf, type Hit } from '@kbqa/passage-retrieval';
import type { ManualSection } from './manual-section.js';
import { wantsSpan } from './question-form.js';
import type { Reading, SectionReader } from './reading.js';
import { quote, type Unit } from './units.js';

/** A section that trails the best by more than this, in log odds, is no rival. */
export const RIVAL_GAP = 3;
const COVERS_THE_QUESTION = 0.75;
/** The share of the shorter text's terms that two texts have in common, above which they say the same. */
const SAME = 0.8;
const ALIKE_HEADINGS = 0.5;

function overlap(a: readonly string[], b: readonly string[]): number {
  const [own, other] = [new Set(a), new Set(b)];
  return [...own].filter((term) => other.has(term)).length / (Math.min(own.size, other.size) || 1);
}

const headingTerms = ({ headings }: ManualSection): string[] =>
  termsOf(headings.at(-1) ?? '').filter((term) => !/^[\d.]+$/.test(term));
const numbersOf = (terms: readonly string[]): string[] => terms.filter((term) => /\d/.test(term));

/** Manuals repeat themselves, and a repeat supports an answer rather than competing with it. */
export function repeats(a: string, b: string): boolean {
  const [own, other] = [termsOf(a), termsOf(b)];
  const [ownNumbers, otherNumbers] = [numbersOf(own), numbersOf(other)];
  return (
    overlap(own, other) >= SAME &&
    (overlap(ownNumbers, otherNumbers) === 1 || ownNumbers.length * otherNumbers.length === 0)
  );
}

/**
 * Whether two sections are the same topic in two settings, between which the question does not choose: "Photo mode"
 * and "Video mode", or "Reset" in two guides.
 */
export function areAlternatives(
  best: Hit<ManualSection>,
  other: Hit<ManualSection>,
  { coverageOf, form }: SectionReader,
): boolean {
  const [a, b] = [best.section, other.section];
  if (coverageOf(a.title ?? '') > coverageOf(b.title ?? '')) return false;
  if (coverageOf(`${b.title} ${other.passages[0].text}`) < COVERS_THE_QUESTION) return false;
  const [own, others] = [headingTerms(a), headingTerms(b)];
  const areSiblings =
    a.document === b.document && a.headings.slice(0, -1).join() === b.headings.slice(0, -1).join();
  const isSameHeading = own.length > 0 && own.join() === others.join();
  const isParallel = areSiblings && own.at(-1) === others.at(-1) && overlap(own, others) >= ALIKE_HEADINGS;
  // Two ways to do a thing do not disagree, but two values do, wherever they stand.
  return (
    isParallel ||
    (isSameHeading && !areSiblings) ||
    wantsSpan(form) ||
    form === 'meaning' ||
    form === 'confirmation'
  );
}

/** Whether two readings answer the same question differently. */
export function disagree(a: Reading, b: Reading, question: string): boolean {
  const [own, other] = [a.quotations[0], b.quotations[0]];
  if (b.lacksAnswer || other.best.coverage < own.best.coverage) return false;
  if (a.short && b.short)
    return overlap(termsOf(a.short.text), termsOf(b.short.text)) < 1 && a.short.text !== b.short.text;
  if (a.short || b.short) return false;
  const asked = new Set(termsOf(question));
  const said = (units: readonly Unit[]) =>
    termsOf(quote(units))
      .filter((term) => !asked.has(term))
      .join(' ');
  // Only the sentences that answer count, since the sections of two modes may be alike in all else.
  return !repeats(said(own.focus), said(other.units)) && !repeats(said(own.units), said(other.focus));
}
