import irregularVerbs from 'english-verbs-irregular/dist/verbs.json' with { type: 'json' };
import pluralize from 'pluralize';
import grammar from './english/grammar.json' with { type: 'json' };
import { memoize } from './memoize.js';
import { wordList } from './vocabulary.js';

export interface VerbForms {
  base: string;
  present: string;
  past: string;
  participle: string;
  gerund: string;
}

const irregular = new Map(Object.entries(irregularVerbs));
const DOUBLES_LAST_LETTER = /^[^aeiou]*[aeiou][^aeiouwxy]$/;
const CONSONANT_THEN_Y = /(?<=[^aeiou])y$/;

export function conjugate(base: string): VerbForms {
  const listed = irregular.get(base)?.[0];
  const doubled = base + base.slice(-1);
  const root = DOUBLES_LAST_LETTER.test(base) || listed?.[0] === `${doubled}ed` ? doubled : base;
  const regularPast = `${root.replace(CONSONANT_THEN_Y, 'i').replace(/e$/, '')}ed`;
  const [past, participle] = listed ?? [regularPast, regularPast];
  const present = base.replace(CONSONANT_THEN_Y, 'ie').replace(/(s|x|z|ch|sh|o)$/, '$1e') + 's';
  const gerund = `${root.replace(/ie$/, 'y').replace(/(?<=[^eo])e$/, '')}ing`;
  return { base, present: base === 'have' ? 'has' : present, past, participle, gerund };
}

const verbs = wordList(grammar.verbs).map(conjugate);
const baseBy = (...forms: (keyof VerbForms)[]): ReadonlyMap<string, string> =>
  new Map(verbs.flatMap((verb) => forms.map((form) => [verb[form], verb.base] as const)));

/** Common verbs, found by each of their forms. */
export const verbWith = {
  base: baseBy('base'),
  present: baseBy('present'),
  past: baseBy('past', 'participle'),
  gerund: baseBy('gerund'),
};

/** What a "supplier" or a "director" does. */
export function verbOfAgent(noun: string): string | undefined {
  const root = /^(.{3,})[eo]r$/.exec(noun)?.[1];
  return root && !verbWith.base.has(noun)
    ? (verbWith.past.get(`${root}ed`) ?? verbWith.gerund.get(`${root}ing`))
    : undefined;
}

/** Applies a change to the head of a noun phrase, which is "place" in "place of birth". */
const onHead = (noun: string, change: (word: string) => string): string =>
  noun.replace(/[a-z]{3,}(?= (?:of|in|per|on|to|for|at) |$)/, change);

const pluralWord = memoize((word: string) => pluralize.plural(word));
const singularWord = memoize((word: string) => pluralize.singular(word));

export const plural = (noun: string): string => onHead(noun, pluralWord);

export const singular = (noun: string): string => onHead(noun, singularWord);

export const withArticle = (noun: string): string => `${/^[aeio]/.test(noun) ? 'an' : 'a'} ${noun}`;
