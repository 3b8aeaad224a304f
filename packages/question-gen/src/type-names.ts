import typeTable from './english/types.json' with { type: 'json' };
import { singular } from './inflection.js';
import type { Kind } from './kind.js';
import { memoize } from './memoize.js';
import type { Thesaurus } from './thesaurus.js';
import { harmless, phraseList, plain, unique } from './vocabulary.js';

/** Each line reads "synonyms > wider names". */
const table = Object.entries(typeTable).flatMap(([kind, lines]) =>
  lines.map((line) => {
    const [synonyms, wider = []] = line.split(' > ').map(phraseList);
    return { kind: kind as Kind, synonyms, wider };
  }),
);

const rows = new Map([
  ...table.toReversed().flatMap((row) => row.synonyms.map((name) => [name, row] as const)),
  ...table.map((row) => [row.synonyms[0], row] as const),
]);

/** "Soccer player" is known by its last word. */
const rowOf = (type: string) => rows.get(type) ?? rows.get(type.slice(type.lastIndexOf(' ') + 1));

export const typeName = (text: string): string => singular(plain(text));

export const isKnownType = (type: string): boolean => rows.has(type);

export const widerTypes = (type: string): string[] => rows.get(type)?.wider ?? [];

export const kindOfType = (type: string): Kind | undefined => rowOf(type)?.kind;

export const sameType = (a: string, b: string): boolean =>
  a === b || b.endsWith(` ${a}`) || (rows.get(a)?.synonyms.includes(b) ?? false);

export interface TypeNames {
  /** The type's name, then its synonyms. */
  synonyms: string[];
  /** Names that also fit other types: "person" for an actor. */
  wider: string[];
}

/** Gives what each type can be called, by the built-in list, the user's list and the thesaurus. */
export function typeNamer(
  given: Record<string, string[]> = {},
  thesaurus?: Thesaurus,
): (type: string) => TypeNames {
  const groups = Object.entries(given).map(([type, others]) => [type, ...others].map(typeName));
  return memoize((type) => {
    const row = rowOf(type);
    const known = rows.has(type);
    const general = known
      ? row?.synonyms
      : thesaurus?.synonyms(type, 'noun').filter((name) => !harmless.has(name));
    return {
      synonyms: unique([type, ...groups.filter((group) => group.includes(type)).flat(), ...(general ?? [])]),
      wider: [...(known ? [] : (row?.synonyms ?? [])), ...(row?.wider ?? [])],
    };
  });
}
