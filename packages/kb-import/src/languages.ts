import type { Literal } from './rdf-graph.js';

/** The rank of a language that the user did not ask for. */
export const UNWANTED = 1000;

export type LanguageRank = (language: string | undefined) => number;

/** Lower is better: the preferred languages in order, `mul` (the same in all languages), no language, the rest. */
export function rankLanguages(preferred: readonly string[]): LanguageRank {
  const wanted = preferred.map((language) => language.toLowerCase());
  const primary = (tag: string) => tag.split('-')[0];
  const rank = (language: string | undefined): number => {
    if (!language) return UNWANTED - 1;
    if (language === 'mul') return UNWANTED - 2;
    const at = wanted.findIndex((tag) => primary(tag) === primary(language));
    if (at >= 0) return wanted.includes(language) ? 2 * wanted.indexOf(language) : 2 * at + 1;
    return language === 'en' ? UNWANTED : UNWANTED + 1;
  };
  const ranks = new Map<string | undefined, number>();
  return (language) => {
    if (!ranks.has(language)) ranks.set(language, rank(language));
    return ranks.get(language) ?? UNWANTED;
  };
}

/** The texts in wanted languages, best first. Failing those, the texts of one other language. */
export function inBestLanguages(texts: readonly Literal[], rank: LanguageRank): readonly Literal[] {
  if (texts.length < 2) return texts;
  const sorted = texts.toSorted((one, other) => rank(one.language) - rank(other.language));
  return sorted.filter(({ language }) => rank(language) < UNWANTED || language === sorted[0].language);
}
