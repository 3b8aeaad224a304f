import { tokenize, words, type LabelledQuestion, type NameIndex } from '@kbqa/kb-index';
import type { Glossary } from './glossary.js';

/** Offsets into a question's text. */
interface Offsets {
  start: number;
  end: number;
}

interface Chance {
  integer(below: number): number;
}

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';
const SHORTEST_MISSPELT = 5;
/** Words that people drop, each with one that they use in its place. */
const FILLERS = new Map(
  Object.entries({
    is: 'was',
    was: 'is',
    are: 'is',
    does: 'did',
    did: 'does',
    do: 'does',
    the: 'a',
    a: 'the',
    what: 'which',
    which: 'what',
  }),
);

const replace = (text: string, { start, end }: Offsets, by: string): string =>
  text.slice(0, start) + by + text.slice(end);

/** The same question with its mention typed less well: with a typo, as a plural, or with a word left out. */
export function changeSpelling(text: string, mention: Offsets, chance: Chance): string {
  const name = text.slice(mention.start, mention.end);
  const tokens = tokenize(name);
  const kind = chance.integer(8);
  if (kind < 3 && tokens.length > 1) {
    const shortened =
      chance.integer(2) === 0 ? name.slice(tokens[1].start) : name.slice(0, tokens[tokens.length - 2].end);
    return replace(text, mention, shortened);
  }
  if (kind === 3) return replace(text, mention, name.endsWith('s') ? name.slice(0, -1) : `${name}s`);
  if (name.length < SHORTEST_MISSPELT) return text;

  const start = chance.integer(name.length - 1);
  const letter = LETTERS[chance.integer(LETTERS.length)];
  const [first, second] = [name[start], name[start + 1]];
  const typos = [second, second + first, letter + second, first + letter + second];
  return replace(
    text,
    mention,
    replace(name, { start, end: start + 2 }, typos[chance.integer(typos.length)]),
  );
}

/** Another question about the same entity: an odd word goes before a content word, or takes its place. */
export function changeMeaning(
  text: string,
  mention: Offsets,
  { odd, harmless }: WordPools,
  chance: Chance,
): string | undefined {
  const content = tokenize(text).filter(
    (token) => !harmless.has(token.text) && (token.end <= mention.start || token.start >= mention.end),
  );
  if (content.length === 0 || odd.length === 0) return undefined;
  const { start, end } = content[chance.integer(content.length)];
  const word = odd[chance.integer(odd.length)];
  return chance.integer(2) === 0
    ? replace(text, { start, end }, word)
    : replace(text, { start, end: start }, `${word} `);
}

export interface WordPools {
  /** Ordinary words that mean nothing to this knowledge base. */
  odd: readonly string[];
  harmless: ReadonlySet<string>;
}

/** Draws the odd words from generated questions: those that are in no wording and no name. */
export function wordPoolsOf(
  generated: readonly LabelledQuestion[],
  glossary: Glossary,
  names: NameIndex,
): WordPools {
  const harmless = new Set(glossary.harmless);
  const answerable = new Set(
    generated.flatMap(({ subject, question }) => (subject === '' ? [] : words(question))),
  );
  const all = new Set(generated.flatMap(({ question }) => words(question)));
  const odd = [...all].filter(
    (word) => !answerable.has(word) && !harmless.has(word) && names.find(word) === undefined,
  );
  return { odd, harmless };
}

/** The same question, typed more loosely: a harmless word is added or dropped, or changes its tense. */
export function changeWording(
  text: string,
  mention: Offsets,
  { harmless }: WordPools,
  chance: Chance,
): string {
  const outside = tokenize(text).filter((token) => token.end <= mention.start || token.start >= mention.end);
  const filler = outside.filter((token) => FILLERS.has(token.text));
  if (filler.length > 0 && chance.integer(2) === 0) {
    const token = filler[chance.integer(filler.length)];
    return replace(text, token, chance.integer(3) === 0 ? '' : (FILLERS.get(token.text) ?? ''));
  }
  const word = [...harmless][chance.integer(harmless.size)];
  const start = outside.at(chance.integer(outside.length + 1))?.start ?? text.length;
  return replace(text, { start, end: start }, ` ${word} `).trim();
}
