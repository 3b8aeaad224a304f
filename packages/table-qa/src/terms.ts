import { NUMBER_WORDS } from './quantities.js';

const FUNCTION_WORDS = new Set(
  (
    'a an the of in on at to for by from with and or s is are was were do does did has have had ' +
    'what which who how that this these those one'
  ).split(' '),
);

/** Words that start with this many equal letters match, as "attended" and "attendance" do. */
const STEM = 5;

function stemOf(word: string): string {
  if (/\d/.test(word)) return word;
  const singular = word.replace(/(?<=..)ies$/, 'y').replace(/(?<=..)s$/, '');
  return String(NUMBER_WORDS.get(word) ?? singular.slice(0, STEM));
}

/** The distinct words and numbers by which a question and a cell can match, in order. "Fifth" matches "5th". */
export function termsOf(text: string): string[] {
  const words =
    text
      .normalize('NFKD')
      .toLowerCase()
      .replace(/\p{M}|(?<=\d)(?:,(?=\d{3})|(?:st|nd|rd|th)\b)/gu, '')
      .match(/\d+(?:\.\d+)?|\p{L}+/gu) ?? [];
  return [...new Set(words.filter((word) => !FUNCTION_WORDS.has(word)).map(stemOf))];
}
