import type { NameIndex } from '@kbqa/kb-index';
import { distance } from 'fastest-levenshtein';
import { closestSpan, nGrams } from './closest-span.js';
import type { NamedMention } from './mention.js';
import { keyOf, within, type Question } from './question.js';

const LONGEST_MISSPELT_NAME = 12;
const SHORTEST_MISSPELT_KEY = 5;
/** A word in more names than this does not point at any of them. */
const COMMONEST_TELLING_WORD = 200;
const MOST_PARTIAL_NAMES = 4;

/** A number, a letter or a Roman numeral: "order 11009" is no typo for "order 11008", nor "Rocky II" for "Rocky V". */
const DESIGNATOR = /^(?:.*\d.*|\p{Script=Latin}|[ivx]+)$/u;

/** The singulars and plurals that a key could stand for. A possessive without its apostrophe is one too. */
function inflectionsOf(key: string): string[] {
  if (key.endsWith('ies')) return [key.slice(0, -1), `${key.slice(0, -3)}y`];
  if (key.endsWith('es')) return [key.slice(0, -1), key.slice(0, -2)];
  if (key.endsWith('s')) return [key.slice(0, -1)];
  return key.endsWith('y') ? [`${key}s`, `${key.slice(0, -1)}ies`] : [`${key}s`, `${key}es`];
}

const isAlike = (typed: string, word: string): boolean =>
  typed === word ||
  (word.length >= SHORTEST_MISSPELT_KEY && typed[0] === word[0] && distance(typed, word) <= word.length / 4);

const digitsOf = (text: string): string => text.replace(/\D/g, '');

function changesDesignator(typed: readonly string[], name: readonly string[]): boolean {
  if (digitsOf(typed.join('')) !== digitsOf(name.join(''))) return true;
  return (
    typed.length === name.length &&
    typed.some((word, at) => word !== name[at] && DESIGNATOR.test(word) && DESIGNATOR.test(name[at]))
  );
}

/** Spans with a name-like word that are a plural or one edit away from a name. */
export function misspeltMentions(
  question: Question,
  names: NameIndex,
  nameLike: readonly boolean[],
): NamedMention[] {
  const mentions: NamedMention[] = [];
  for (const { start, end } of nGrams(question, LONGEST_MISSPELT_NAME)) {
    const first = nameLike.indexOf(true, start);
    if (first === -1 || first >= end) continue;
    const key = keyOf(question, { start, end });
    const inflected = key.length > 3 ? inflectionsOf(key).map((form) => names.find(form)) : [];
    const near = key.length >= SHORTEST_MISSPELT_KEY ? names.near(key) : [];
    for (const name of new Set([...inflected, ...near])) {
      if (name === undefined || changesDesignator(question.words.slice(start, end), names.words(name)))
        continue;
      const match = inflected.includes(name) ? 'inflected' : 'typo';
      mentions.push({ start, end, name, match, similarity: 1 - 1 / key.length });
    }
  }
  return mentions;
}

/** The names that share most of their rare words with the question, each at its Levenshtein mention. */
export function partialMentions(
  question: Question,
  names: NameIndex,
  nameLike: readonly boolean[],
  found: ReadonlySet<number>,
): NamedMention[] {
  const shared = new Map<number, number>();
  for (const word of new Set(question.words.filter((_, position) => nameLike[position]))) {
    const holders = names.containing(word);
    if (holders.length > COMMONEST_TELLING_WORD || DESIGNATOR.test(word)) continue;
    const rarity = Math.log((2 * COMMONEST_TELLING_WORD) / holders.length);
    for (let at = 0; at < holders.length; at++)
      shared.set(holders[at], (shared.get(holders[at]) ?? 0) + rarity);
  }

  const typed = new Set(question.words);
  const strongest = (scores: [number, number][], count: number): [number, number][] =>
    scores.sort((a, b) => b[1] - a[1]).slice(0, count);
  const shortlist = strongest(
    [...shared]
      .filter(([name]) => !found.has(name))
      .map(([name, rarity]) => [name, rarity - 0.1 * names.wordCount(name)]),
    4 * MOST_PARTIAL_NAMES,
  ).map(([name, rarity]): [number, number] => {
    const words = names.words(name);
    return [name, (rarity * words.filter((word) => typed.has(word)).length) / Math.sqrt(words.length)];
  });

  return strongest(shortlist, MOST_PARTIAL_NAMES).map(([name]) => {
    const words = names.words(name);
    const own = question.words.map((typed) => words.some((word) => isAlike(typed, word)));
    // Edges stay on the name's own words, or a short mention would swallow its neighbours to get nearer.
    const spans = nGrams(question, words.length + 2).filter(({ start, end }) => own[start] && own[end - 1]);
    const span = closestSpan(question, words, spans);
    const strangers = [...own.keys()].filter((position) => within(position, span) && !own[position]);
    return { ...span, name, match: 'partial', strangers };
  });
}
