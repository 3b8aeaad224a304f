import { invert } from '@kbqa/kb-index';
import { singular } from './inflection.js';
import type { LexiconMatch } from './lexicon.js';
import type { ReadPredicate } from './read-predicate.js';
import type { Example } from './sample-graph.js';
import { sameType, typeName } from './type-names.js';
import { harmless, phraseList, unique } from './vocabulary.js';
import { Rank } from './wording.js';

/** The votes that an inferred type needs. Each predicate shares one vote among its usual subject types. */
const ENOUGH_VOTES = 1.2;
/** A type counts for a step when it is this common, beside the step's commonest. */
const RAREST_TYPE = 0.01;
const MOST_TYPES = 8;

/** The types that an entry expects at the start of the predicate's forward or inverse step. */
export const expectedTypes = ({ entry, inverse }: LexiconMatch, inverseStep: boolean): string[] =>
  phraseList(inverse === inverseStep ? entry.subjects : entry.values);

/** What being the value of a predicate makes an entity: a "director", a "capital". */
export function roleOf({ own, valueKind }: ReadPredicate, inverseStep = true): string[] {
  const noun = own.find(
    ({ form, rank }) => form === (inverseStep ? 'noun' : 'holder') && rank <= Rank.shortened,
  );
  const isNamed = valueKind === 'entity' || valueKind === 'text';
  return noun && isNamed && !harmless.has(noun.text) ? [singular(noun.text)] : [];
}

/** Gives each example with no declared type the types that its steps suggest, and adds the user's. */
export function inferTypes(examples: readonly Example[], predicates: readonly ReadPredicate[]): void {
  const votes = new Map<string, [type: string, weight: number][]>();
  const given = new Map<string, string[] | undefined>();
  for (const read of predicates) {
    const { id } = read.predicate;
    for (const step of [id, invert(id)]) {
      const inverse = step !== id;
      const expected = unique(
        read.matches.flatMap((match) => (match.modifier ? [] : expectedTypes(match, inverse))),
      );
      // An entry lists its likeliest type first.
      const shares = expected.map((type, at): [string, number] => [
        type,
        inverse && at === 0 ? ENOUGH_VOTES : 1 / (at + 1),
      ]);
      const certain = inverse ? (expected.length > 0 ? [] : roleOf(read)) : read.namedTypes.slice(0, 1);
      votes.set(step, [...certain.map((type): [string, number] => [type, 2 * ENOUGH_VOTES]), ...shares]);
      given.set(step, (inverse ? read.given?.valueTypes : read.given?.subjectTypes)?.map(typeName));
    }
  }
  for (const example of examples) {
    const found =
      example.types.length > 0
        ? example.types
        : winners(example.steps.flatMap((step) => votes.get(step) ?? []));
    example.types = unique([...example.steps.flatMap((step) => given.get(step) ?? []), ...found]);
  }
}

function tally(votes: Iterable<readonly [string, number]>): [string, number][] {
  const totals = new Map<string, number>();
  for (const [type, weight] of votes) totals.set(type, (totals.get(type) ?? 0) + weight);
  return [...totals].sort((a, b) => b[1] - a[1]);
}

function winners(votes: [string, number][]): string[] {
  const totals = tally(votes);
  return totals
    .filter(([, total]) => total >= Math.max(ENOUGH_VOTES, 0.6 * totals[0][1]))
    .map(([type]) => type);
}

/** The types of the examples, the commonest first. */
export function commonTypes(examples: readonly Example[]): string[] {
  const totals = tally(examples.flatMap(({ types }) => types.map((type) => [type, 1] as const)));
  const common = totals.filter(([, total], at) => at < MOST_TYPES / 2 || total >= RAREST_TYPE * totals[0][1]);
  return common.slice(0, MOST_TYPES).map(([type]) => type);
}

/** The entry that best fits the subjects' types, so that a film's "length" is not a river's. */
export function chooseMatch(
  matches: readonly LexiconMatch[],
  subjectTypes: readonly string[],
): LexiconMatch | undefined {
  const alike = matches.filter(({ modifier }) => modifier === matches[0].modifier);
  const fits = (match: LexiconMatch) =>
    expectedTypes(match, false).some((expected) => subjectTypes.some((type) => sameType(expected, type)));
  return alike.find(fits) ?? alike.at(0);
}
