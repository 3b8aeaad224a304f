import { tokenize, type Token } from '@kbqa/kb-index';
import { stemmer } from 'stemmer';

/** A question, split into words once for all that reads it. */
export interface Question {
  text: string;
  tokens: readonly Token[];
  /** Lower case, without accents. */
  words: readonly string[];
  stems: readonly string[];
}

/** A run of a question's words. `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

const MOST_REMEMBERED_STEMS = 50_000;
const stems = new Map<string, string>();

export function stemOf(word: string): string {
  let stem = stems.get(word);
  if (stem === undefined) {
    if (stems.size >= MOST_REMEMBERED_STEMS) stems.clear();
    stems.set(word, (stem = stemmer(word)));
  }
  return stem;
}

export function parseQuestion(text: string): Question {
  const tokens = tokenize(text);
  const words = tokens.map((token) => token.text);
  return { text, tokens, words, stems: words.map(stemOf) };
}

export const within = (position: number, { start, end }: Span): boolean =>
  position >= start && position < end;

export const contains = (outer: Span, inner: Span): boolean =>
  outer.start <= inner.start && inner.end <= outer.end;

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

export const lengthOf = ({ start, end }: Span): number => end - start;

/** A span's words with nothing between them, which is how the name index keys a name. */
export function keyOf({ words }: Question, { start, end }: Span): string {
  let key = '';
  for (let position = start; position < end; position++) key += words[position];
  return key;
}

/** Where a span stands in the question's text. */
export const offsetsOf = ({ tokens }: Question, { start, end }: Span): Span => ({
  start: tokens[start].start,
  end: tokens[end - 1].end,
});

/** A span as it was typed. */
export function textOf(question: Question, span: Span): string {
  const { start, end } = offsetsOf(question, span);
  return question.text.slice(start, end);
}

export const FLAG = '<flag>';

/** The question with a mention replaced by the flag: all that the encoder sees of an entity. */
export const contextOf = (words: readonly string[], { start, end }: Span): string[] =>
  words.toSpliced(start, end - start, FLAG);
