import { LONGEST_DATE, readDate, type CalendarDate } from './dates.js';

export type Quantity = number | CalendarDate;

export const isNumber = (quantity: Quantity | undefined): quantity is number => typeof quantity === 'number';

export const NUMERAL = /(?:(?:^|\s)[+-])?(?:\.\d+|\d+(?:,\d{3})*(?:\.\d*)?)/g;

export const readNumeral = (numeral: string): number => Number(numeral.replaceAll(',', ''));

export const NUMBER_WORDS = new Map(
  [
    'zero one two three four five six seven eight nine ten eleven twelve',
    'zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth',
  ].flatMap((words) => words.split(' ').map((word, value) => [word, value] as const)),
);

function readWord(word: string): number | undefined {
  const digits = /^(\d+(?:e\d+)?)(?:st|nd|rd|th)?$/.exec(word)?.[1];
  return digits ? Number(digits) : NUMBER_WORDS.get(word);
}

/** The numbers and dates of a text, in order. One that lies within another is left out, and "1999" is both. */
export function findQuantities(original: string): Quantity[] {
  const text = original.toLowerCase().trim().replace(/\s+/g, ' ');
  const spans: { start: number; end: number; quantity: Quantity }[] = [];
  const add = (start: number, end: number, quantity?: Quantity): void => {
    if (quantity !== undefined && quantity !== Infinity) spans.push({ start, end, quantity });
  };

  for (const { 0: numeral, index } of text.matchAll(NUMERAL)) {
    add(index, index + numeral.length, readNumeral(numeral));
  }
  const words = [...text.matchAll(/[\p{L}\p{N}]+/gu)];
  words.forEach(({ 0: word, index }, place) => {
    const end = index + word.length;
    if (/\D/.test(word)) add(index, end, readWord(word));
    for (const first of words.slice(Math.max(0, place + 1 - LONGEST_DATE), place + 1)) {
      add(first.index, end, readDate(text.slice(first.index, end)));
    }
  });

  let outer = { start: -1, end: -1 };
  return spans
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .filter((span) => {
      if (span.end > outer.end) outer = span;
      return span.start === outer.start && span.end === outer.end;
    })
    .map(({ quantity }) => quantity);
}
