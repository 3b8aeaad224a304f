import { words } from '@kbqa/kb-index';
import { stem } from 'porter2';

/**
 * English words that only frame a question. Manuals seldom use "how" or "my", so BM25 would take them for rare and
 * telling. "On", "off" and "not" stay, since they tell one instruction from another.
 */
const FRAMING = new Set(
  (
    'a an the this that these those some any i me my we us our you your he she it its they them their there ' +
    'am is are was were be been being do does did doing have has had having can could may might must shall should ' +
    'will would what which who whom whose when where why how and or but if so than then as of to for with by at ' +
    'from in into about please also s t m d ll re ve'
  ).split(' '),
);

/** In a question these seldom name its topic, though a manual may well use them. */
const ASKING =
  /\bhow (?:many|much|long|often|far|big|tall|heavy)\b|\b(?:get|go|want|need|know|tell|explain|describe|way|possible|mean|happens?|fix|solve|take|keeps?|issues?|problems?)\b/gi;
const ASKING_WEIGHT = 0.2;

const HYPHENATED = /(?<![\p{L}\d])\p{L}+(?:[-‐‑]\p{L}+)+/gu;
const MOST_REMEMBERED = 200_000;
const stems = new Map<string, string>();

/** "Colour" finds "color". Both sides are changed alike, so it does no harm where the result is no word. */
const inOneSpelling = (word: string): string =>
  word.replace(/(?<=...)our(?=s?$|ed|ing|ite|ful)/, 'or').replace(/(?<=...)is(?=e[sd]?$|ing$|ation)/, 'iz');

function stemOf(word: string): string {
  let found = stems.get(word);
  if (found === undefined) {
    if (stems.size >= MOST_REMEMBERED) stems.clear();
    stems.set(word, (found = stem(inOneSpelling(word))));
  }
  return found;
}

/** What a text is searched by: the stems of its telling words. "Wi-Fi" also gives "wifi". */
export function termsOf(text: string): string[] {
  const joined = (text.match(HYPHENATED) ?? []).map((compound) => words(compound).join(''));
  return words(text)
    .concat(joined)
    .filter((word) => !FRAMING.has(word))
    .map(stemOf);
}

/** A question's terms, and how much each counts. */
export const weighTerms = (question: string): Map<string, number> =>
  new Map([
    ...termsOf(question).map((term) => [term, ASKING_WEIGHT] as const),
    ...termsOf(question.replace(ASKING, ' ')).map((term) => [term, 1] as const),
  ]);
