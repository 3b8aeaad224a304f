import { fetchNames } from './api.js';

const MOST_WORDS = 4;
const MOST_COMPLETIONS = 6;
/** Three Latin letters, or one Chinese character, say enough to suggest a name. */
const FEWEST_BYTES = 3;

export interface Typing {
  text: string;
  caret: number;
}

/** A name, and the part of the text that it would replace. */
export interface Completion {
  name: string;
  start: number;
  end: number;
}

export const wordsOf = (text: string): Intl.SegmentData[] =>
  [...new Intl.Segmenter(undefined, { granularity: 'word' }).segment(text)].filter(
    ({ isWordLike }) => isWordLike,
  );

/** A name may have begun at any of the last few words. Those that go on from the most words come first. */
export async function completionsOf({ text, caret }: Typing, signal: AbortSignal): Promise<Completion[]> {
  const words = wordsOf(text)
    .filter(({ index }) => index < caret)
    .slice(-MOST_WORDS);
  const end = Math.max(caret, ...words.map(({ index, segment }) => index + segment.length));
  const found = await Promise.all(
    words.map(async ({ index: start }) => {
      const typed = text.slice(start, caret);
      if (new TextEncoder().encode(typed).length < FEWEST_BYTES) return [];
      const names = await fetchNames(typed, MOST_COMPLETIONS, signal);
      return names.map(({ name }) => ({ name, start, end }));
    }),
  );
  return found
    .flat()
    .filter(({ name }, at, all) => all.findIndex((other) => other.name === name) === at)
    .filter(({ name, start }) => name.toLowerCase() !== text.slice(start, end).trim().toLowerCase())
    .slice(0, MOST_COMPLETIONS);
}
