import type { Question, Span } from './question.js';

const AUXILIARIES = new Set(['is', 'are', 'was', 'were', 'does', 'do', 'did', 'has', 'have', 'had']);
/** "Is it red or blue?" and "do you know who ...?" start like a yes or no question, but want a value. */
const ASKS_FOR_VALUE = new Set(['or', 'who', 'what', 'which', 'where', 'when', 'how', 'you']);

export const isYesOrNo = ({ words }: Question): boolean =>
  AUXILIARIES.has(words[0]) && !words.some((word) => ASKS_FOR_VALUE.has(word));

/** The words that ask for a count: "how many", "the number of", or an opening "count". */
export function countCue({ words }: Question, harmless: ReadonlySet<string>): Span | undefined {
  if (words[0] === 'count') return { start: 0, end: 1 };
  const start = words.findIndex(
    (word, at) =>
      (word === 'how' && words[at + 1] === 'many') ||
      // After a content word it is a kind of number, as in "the phone number of".
      (word === 'number' && words[at + 1] === 'of' && (at === 0 || harmless.has(words[at - 1]))),
  );
  return start === -1 ? undefined : { start, end: start + 2 };
}
