import { NUMERAL, readNumeral } from './quantities.js';

/** In the order of a TAPAS checkpoint's outputs. */
export const AGGREGATIONS = ['none', 'sum', 'average', 'count'] as const;

export type Aggregation = (typeof AGGREGATIONS)[number];

/** Whether a cell is empty, or says in a usual way that it has no value. */
export const isBlank = (text: string): boolean => /^(?:n\/a|nan|[^\p{L}\p{N}]*)$/iu.test(text.trim());

/** The one number that a text holds, with whatever stands around it. */
export function readAmount(text: string): { value: number; unit: string } | undefined {
  const plain = text.trim().replace(/^[-−–](\p{Sc}?)/u, '$1 -');
  const numerals = plain.replace(/(?<=\p{Sc})-/u, ' -').match(NUMERAL) ?? [];
  if (numerals.length !== 1) return undefined;
  const unit = plain.replace(/[^\p{L}\p{Sc}%()]/gu, '').replace(/(?<=\p{L}{2})s$/u, '');
  return { value: readNumeral(numerals[0]), unit };
}

/** A fraction, a power or a bound, as in "5½", "10³", "<5" and "100+", whose digits alone are not its value. */
const INEXACT = /\d\s?\p{No}|[<>≤≥]|\d\+/u;

/** The answer that the selected cells give, or the reason why they give none. */
export function aggregate(
  aggregation: Aggregation,
  texts: readonly string[],
): { text: string } | { reason: string } {
  if (aggregation === 'count') return { text: String(texts.length) };
  const filled = texts.filter((text) => (aggregation === 'none' ? text.trim() !== '' : !isBlank(text)));
  if (filled.length === 0) return { reason: 'The cells that would answer are empty.' };
  if (aggregation === 'none') return { text: filled.join(', ') };

  let sum = 0;
  const unit = readAmount(filled[0])?.unit;
  for (const text of filled) {
    const amount = INEXACT.test(text) ? undefined : readAmount(text.replaceAll('−', '-'));
    if (!amount) return { reason: `The ${aggregation} would take in "${text}", which is not one number.` };
    if (amount.unit !== unit) {
      return { reason: `The ${aggregation} would mix "${filled[0]}" and "${text}", whose units differ.` };
    }
    sum += amount.value;
  }
  // Rounding removes the binary noise of a sum such as 0.1 + 0.2.
  return { text: String(Number((aggregation === 'sum' ? sum : sum / filled.length).toPrecision(14))) };
}
