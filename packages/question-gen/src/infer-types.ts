import { invert } from '@kbqa/kb-index';
import { singular } from './inflection.js';
import type { LexiconMatch } from './lexicon.js';
import type { ReadPredicate } from './read-predicate.js';
import type { Example } from './sample-graph.js';
import { isKnownType, kindOfType, sameType, typeName, widerTypes } from './type-names.js';
import { harmless, phraseList, unique } from './vocabulary.js';
import { isVerb, Rank } from './wording.js';

/** The votes that an inferred type needs. A predicate gives one to its likeliest subject type. */
const ENOUGH_VOTES = 1.2;
const INFERRED_SHARE = 0.3;
const MOST_TYPES = 12;

type Vote = [type: string, weight: number];

/** The types that an entry expects at the start of the predicate's forward or inverse step. */
export const expectedTypes = ({ entry, inverse }: LexiconMatch, inverseStep: boolean): string[] =>
  phraseList(inverse === inverseStep ? entry.subjects : entry.values);

/** What being the value of a predicate makes an entity: a "director", a "capital". */
export function roleOf({ own, valueKind }: ReadPredicate, inverseStep = true): string[] {
  const noun = own.find(
    ({ form, rank }) => form === (inverseStep ? 'noun' : 'holder') && rank <= Rank.shortened,
  );
  // The values of `borders` are not borders.
  const isNamed =
    (valueKind === 'entity' || valueKind === 'text') &&
    !own.some((each) => isVerb(each) && each.rank <= Rank.shortened);
  return noun && isNamed && !harmless.has(noun.text) ? [singular(noun.text)] : [];
}

/** Gives each example with no familiar type the type that its predicates suggest, and adds the user's. */
export function inferTypes(examples: readonly Example[], predicates: readonly ReadPredicate[]): void {
  const votes = new Map<string, Vote[]>();
  const given = new Map<string, string[] | undefined>();
  for (const read of predicates) {
    const { id } = read.predicate;
    const expected = unique(
      read.matches.flatMap((match) => (match.modifier ? [] : expectedTypes(match, false))),
    );
    const named = read.namedTypes.slice(0, 1).map((type): Vote => [type, 2 * ENOUGH_VOTES]);
    // An entry lists its likeliest type first.
    votes.set(id, [...named, ...expected.map((type, at): Vote => [type, 1 / (at + 1)])]);
    given.set(id, read.given?.subjectTypes?.map(typeName));
    given.set(invert(id), read.given?.valueTypes?.map(typeName));
  }
  for (const example of examples) {
    // A table called "export" or "periodic table" does not say what its rows are.
    const inferred = example.types.some(isKnownType)
      ? []
      : winner(example.steps.flatMap((step) => votes.get(step) ?? []));
    example.types = unique([
      ...example.steps.flatMap((step) => given.get(step) ?? []),
      ...inferred,
      ...example.types,
    ]);
  }
}

function tally(votes: Iterable<Vote>): Vote[] {
  const totals = new Map<string, number>();
  for (const [type, weight] of votes) totals.set(type, (totals.get(type) ?? 0) + weight);
  return [...totals].sort((a, b) => b[1] - a[1]);
}

/** The narrowest of the types with enough votes: "country", not "place". */
function winner(votes: Vote[]): string[] {
  const types = tally(votes).flatMap(([type, total]) => (total >= ENOUGH_VOTES ? [type] : []));
  const narrower = types.find(
    (type) => widerTypes(type).includes(types[0]) && !widerTypes(types[0]).includes(type),
  );
  return narrower && types[0] === kindOfType(types[0]) ? [narrower] : types.slice(0, 1);
}

/** The types of the examples, familiar and common ones first. A rare inferred type may be wrong, and is left out. */
export function commonTypes(examples: readonly Example[]): string[] {
  const declared = new Set(
    examples.flatMap(({ types, typesAreDeclared }) => (typesAreDeclared ? types : [])),
  );
  return tally(examples.flatMap(({ types }) => types.map((type): Vote => [type, 1])))
    .filter(([type, total]) => declared.has(type) || total >= INFERRED_SHARE * examples.length)
    .sort(([a], [b]) => Number(isKnownType(b)) - Number(isKnownType(a)))
    .slice(0, MOST_TYPES)
    .map(([type]) => type);
}

/** The entry that best fits the subjects' types, so that a film's "length" is not a river's. */
export function chooseMatch(
  matches: readonly LexiconMatch[],
  subjectTypes: readonly string[],
): LexiconMatch | undefined {
  const alike = matches.filter(({ modifier }) => modifier === matches[0].modifier);
  const fits = (match: LexiconMatch) =>
    expectedTypes(match, false).some((expected) => subjectTypes.some((type) => sameType(expected, type)));
  // An "image title" is a job title only if people have it.
  const isSafe = ({ entry, modifier }: LexiconMatch) =>
    !modifier || !entry.subjects || subjectTypes.length === 0;
  return alike.find(fits) ?? alike.find(isSafe);
}
