import { within, type Question, type Span } from './question.js';

const AUXILIARIES = new Set(['is', 'are', 'was', 'were', 'does', 'do', 'did', 'has', 'have', 'had']);
/** "Is it red or blue?" and "do you know who ...?" start like a yes or no question, but want a value. */
const ASKS_FOR_VALUE = new Set(['or', 'who', 'what', 'which', 'where', 'when', 'how', 'you']);

export const isYesOrNo = ({ words }: Question): boolean =>
  AUXILIARIES.has(words[0]) && !words.some((word) => ASKS_FOR_VALUE.has(word));

const BEFORE_DESCRIBED =
  /(^|\b((who|what) (is|was|are|were|s)|whos|whats|about|describe|up|show( me)?|(info|information|details|facts|overview) (on|of|for)))( (the|a|an))?$/;
const AFTER_DESCRIBED = /^(info|information|details|overview|facts|is|was|are|please|pls|thanks|)$/;

/** "Who is X" and "X info" ask for a description, but "how is X" and "what to see in X" do not. */
export function asksForDescription(
  { words }: Question,
  { start, end }: Span,
  harmless: readonly boolean[],
): boolean {
  // Content words are left out: they are the entity's type, as in "the state of X", or else stay unexplained.
  const isFrame = (at: number): boolean => harmless[at] && !(at === start - 1 && at > 0 && !harmless[at - 1]);
  const frame = (from: number, to: number): string =>
    words.filter((_, at) => at >= from && at < to && isFrame(at)).join(' ');
  return (
    BEFORE_DESCRIBED.test(frame(0, start).replace(/^(the|please)( |$)/, '')) &&
    AFTER_DESCRIBED.test(frame(end, words.length))
  );
}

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

const CIRCUMSTANCES = new Set(['where', 'when', 'much']);

/**
 * What is left of a question that names no property at all: "where from" of "where is X from?". Only training can
 * show which step such a question means, since any place is a "where" and any price a "how much".
 */
export function bareWording(
  { words }: Question,
  mention: Span,
  isFiller: (position: number) => boolean,
): string | undefined {
  let wording = '';
  for (let at = 0; at < words.length; at++) {
    if (within(at, mention)) continue;
    if (CIRCUMSTANCES.has(words[at]) || (words[at] === 'from' && wording !== '')) wording += ` ${words[at]}`;
    else if (!isFiller(at)) return undefined;
  }
  return wording || undefined;
}

export const isCircumstance = (word: string): boolean => CIRCUMSTANCES.has(word);
