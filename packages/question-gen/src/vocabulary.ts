import { words } from '@kbqa/kb-index';
import { stemmer } from 'stemmer';
import grammar from './english/grammar.json' with { type: 'json' };

/** The data files write a list of single words with spaces, and a list of phrases with commas. */
export const wordList = (text = ''): string[] => text.split(' ').filter(Boolean);

export const phraseList = (text = ''): string[] => text.split(', ').filter(Boolean);

export const unique = <T>(items: Iterable<T>): T[] => [...new Set(items)];

export const harmless: ReadonlySet<string> = new Set(Object.values(grammar.harmless).flatMap(wordList));

export const prepositions: ReadonlySet<string> = new Set(wordList(grammar.prepositions));

/** Words such as "former", which make a noun mean another fact. */
export const modifiers: readonly string[] = wordList(grammar.modifiers);

/** Lower case, with single spaces and no punctuation. */
export const plain = (text: string): string => words(text).join(' ');

const matters = (word: string): boolean => !harmless.has(word);

export const contentWords = (text: string): string[] => words(text).filter(matters);

export const contentStems = (text: string): string[] => contentWords(text).map(stemmer);

/** Drops harmless words from both ends of a plain phrase: "a member of" gives "member". */
export function trimHarmless(phrase: string): string {
  const parts = phrase.split(' ');

  return parts.slice(parts.findIndex(matters), parts.findLastIndex(matters) + 1).join(' ');
}
