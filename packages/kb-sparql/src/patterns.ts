import { isInverse, pathPattern, writeTerm, XSD_STRING, type Path } from '@kbqa/kb-index';
import type { Catalogue } from './catalogue.js';

const quoted = (text: string): string => writeTerm({ id: text, datatype: XSD_STRING });

/** The rank of a text's language, in kb-import's order of preference. Lower is better. */
function languageRank(variable: string, languages: readonly string[]): string {
  const tag = `LCASE(LANG(${variable}))`;
  const wanted = languages.map((language) => language.toLowerCase());
  const ranked = wanted.map((language, at) => ({ test: `${tag} = ${quoted(language)}`, rank: 2 * at }));
  for (const [at, language] of wanted.entries()) {
    ranked.push({ test: `langMatches(${tag}, ${quoted(language.split('-')[0])})`, rank: 2 * at + 1 });
  }
  const unwanted = 2 * wanted.length;
  ranked.push({ test: `${tag} = "mul"`, rank: unwanted }, { test: `${tag} = "en"`, rank: unwanted + 1 });
  return ranked.reduceRight((rest, { test, rank }) => `IF(${test}, ${rank}, ${rest})`, String(unwanted + 2));
}

/** Drops `?value` where the same subject and predicate have a text in a better language. */
function bestLanguage(subject: string, predicate: string, languages: readonly string[]): string {
  const isBetter = `${languageRank('?rival', languages)} < ${languageRank('?value', languages)}`;
  const bothTagged = 'isLiteral(?value) && isLiteral(?rival) && LANG(?value) != "" && LANG(?rival) != ""';
  return `FILTER NOT EXISTS { ${subject} ${predicate} ?rival FILTER(${bothTagged} && ${isBetter}) }`;
}

const inBestLanguage = (pattern: string, subject: string, { translated, languages }: Catalogue): string =>
  translated.length > 0 ? `${pattern} ${bestLanguage(subject, '?predicate', languages)}` : pattern;

/** Every `?predicate` and `?value` of a subject, its names included. */
export const factPattern = (subject: string, catalogue: Catalogue): string =>
  inBestLanguage(`${subject} ?predicate ?value .`, subject, catalogue);

/** Leads from `subject` to each `?value` of a path, or of its description if the path is empty. */
export function valuePattern(subject: string, path: Path, catalogue: Catalogue): string {
  const { translated, languages } = catalogue;
  const pattern = pathPattern(subject, path);
  const last = path.at(-1);
  if (last === undefined) return inBestLanguage(pattern, subject, catalogue);
  if (isInverse(last) || !translated.includes(last)) return pattern;
  const holder = path.length > 1 ? `?via${path.length - 1}` : subject;
  return `${pattern} ${bestLanguage(holder, writeTerm({ id: last }), languages)}`;
}
