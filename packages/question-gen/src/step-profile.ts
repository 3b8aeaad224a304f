import { invert, type Value } from '@kbqa/kb-index';
import { chooseMatch, expectedTypes, roleOf } from './infer-types.js';
import { plural, singular } from './inflection.js';
import { isAgent, isNumeric, isThing, kindWords, plainKind, type Kind } from './kind.js';
import { namesOfUnit, splitUnit } from './label-shape.js';
import { entryWordings, kindOf, type LexiconMatch } from './lexicon.js';
import generic from './lexicon/generic-questions.json' with { type: 'json' };
import type { ReadPredicate } from './read-predicate.js';
import type { Example } from './sample-graph.js';
import { consult, type Thesaurus } from './thesaurus.js';
import { kindOfType, type TypeNames } from './type-names.js';
import { userStepWordings } from './user-wordings.js';
import { phraseList, plain, unique } from './vocabulary.js';
import { Rank, reversed, wordingsOf, type Wording } from './wording.js';

/** All that is known about asking for one step. */
export interface StepProfile {
  step: string;
  /** What its values are. */
  kind: Kind;
  /** Whether a subject often has several values. */
  many: boolean;
  wordings: Wording[];
  /** Further phrases that its questions may hold. */
  words: string[];
  units: string[];
  /** The commonest first. */
  subjectTypes: string[];
  valueTypes: string[];
  /** Subjects to ask about. There are none where nobody would ask, as for the inverse of a price. */
  examples: Example[];
  /** The steps that leave its values. */
  onward: string[];
  /** Whether its values have no names, and so matter only as the middle of a chain. */
  endsNameless: boolean;
  /** Some values of each example, for a forward step. */
  values: Value[][];
}

export interface ProfileSources {
  /** The declared and inferred types of the entities that a step leaves. */
  typesAt: (step: string) => string[];
  namesOf: (type: string) => TypeNames;
  useLexicon: boolean;
  thesaurus?: Thesaurus;
}

const genericQuestions = generic.map(({ questions, means }) => ({ questions, means: phraseList(means) }));

/** The profiles of a predicate's forward and inverse steps. */
export function profileSteps(read: ReadPredicate, sources: ProfileSources): [StepProfile, StepProfile] {
  const { predicate, subjects, objects, values, shared } = read;
  const [subjectTypes, valueTypes] = [predicate.id, invert(predicate.id)].map(sources.typesAt);
  const match = chooseMatch(read.matches, subjectTypes);
  const kind = match && !match.inverse ? kindOf(match.entry) : valueKindOf(read, valueTypes);

  const forward: StepProfile = {
    step: predicate.id,
    kind,
    many: isThing(kind) && values.filter((some) => some.length > 1).length >= 0.1 * values.length,
    wordings: [],
    words: [],
    units: isNumeric(kind) ? unitsOf(read, match) : [],
    subjectTypes: unique([...read.namedTypes.slice(0, 1), ...subjectTypes, ...roleOf(read, false)]),
    valueTypes: isThing(kind) ? valueTypesOf(read, valueTypes, match) : phraseList(kindWords[kind].types),
    examples: subjects.filter(({ named }) => named),
    onward: predicate.givesType ? [] : stepsOf(objects),
    endsNameless: false,
    values,
  };
  const isAskedBack =
    isThing(kind) ||
    kind === 'code' ||
    kind === 'date' ||
    (shared && read.valueKind === 'entity' && kind === 'number') ||
    read.given?.inverseQuestions;
  const inverse: StepProfile = {
    step: invert(predicate.id),
    kind: kindOfTypes(forward.subjectTypes) ?? 'thing',

    many: kind !== 'code' && shared,
    wordings: [],
    words: [],
    units: [],
    subjectTypes: forward.valueTypes,
    valueTypes: forward.subjectTypes,
    examples: isAskedBack && !read.symmetric ? objects : [],
    onward: predicate.givesType ? [] : stepsOf(subjects),
    endsNameless: !subjects.some(({ named }) => named),
    values: [],
  };

  addWordings([forward, inverse], read, match, sources);
  if (shared && isThing(kind) && !isAgent(kind) && !forward.many && !match && roleOf(read).length > 0) {
    const links = wordingsOf('does', ['be in', 'belong to'], Rank.loose);
    forward.wordings.push(...links);
    inverse.wordings.push(...reversed(links));
  }
  for (const profile of [forward, inverse]) profile.wordings.push(...memberWordings(profile, sources));
  if (read.symmetric) {
    forward.wordings.push(...inverse.wordings.filter(({ form }) => form !== 'holder'));
    [inverse.wordings, inverse.words] = [[], []];
  }
  return [forward, inverse];
}

const stepsOf = (examples: readonly Example[]): string[] => unique(examples.flatMap(({ steps }) => steps));

const kindOfTypes = (types: readonly string[]): Kind | undefined => types.map(kindOfType).find(Boolean);

function valueKindOf(read: ReadPredicate, valueTypes: readonly string[]): Kind {
  const kind = plainKind(read.valueKind);
  if (kind !== 'thing') return kind;
  const known = read.values.flat();
  if (read.valueKind === 'text' && known.filter(({ name }) => name.length > 40).length > known.length / 2)
    return 'text';
  const hasAgent = read.own.some(({ form }) => form === 'doneBy');
  return kindOfTypes([...valueTypes, ...roleOf(read)]) ?? (hasAgent ? 'person' : 'thing');
}

function valueTypesOf(read: ReadPredicate, found: readonly string[], match?: LexiconMatch): string[] {
  const expected = match ? expectedTypes(match, true) : [];
  // Plain text has no type of its own: "London" is a city here, whatever other columns hold it.
  return unique(
    read.valueKind === 'entity'
      ? [...found, ...roleOf(read), ...expected]
      : [...roleOf(read), ...expected, ...(read.given?.valueTypes ? found : [])],
  );
}

/** The stated unit's names, or else the usual units. */
function unitsOf({ predicate }: ReadPredicate, match?: LexiconMatch): string[] {
  const stated = predicate.unit ? plain(predicate.unit) : splitUnit(plain(predicate.label)).unit;
  if (stated) return namesOfUnit(stated) ?? [stated];
  return unique(phraseList(match?.entry.units).flatMap((unit) => namesOfUnit(unit) ?? [unit]));
}

function addWordings(
  profiles: [StepProfile, StepProfile],
  read: ReadPredicate,
  match: LexiconMatch | undefined,
  { useLexicon, thesaurus }: ProfileSources,
): void {
  const [forward, inverse] = profiles;
  const add = (wordings: Wording[][], words: string[] = []) =>
    profiles.forEach((profile, at) => {
      profile.wordings.push(...wordings[at]);
      profile.words.push(...words);
    });
  add([read.own, reversed(read.own)], read.namedTypes.slice(1));
  add(userStepWordings(read.given));
  if (match) {
    const wordings = entryWordings(match.entry, match.modifier);
    add(match.inverse ? wordings.toReversed() : wordings, phraseList(match.entry.words));
  }
  for (const label of read.own.filter(({ rank }) => rank <= Rank.shortened)) {
    const found = thesaurus && consult(thesaurus, label, isNumeric(forward.kind));
    if (!found) continue;
    // The lexicon knows which sense is meant and the thesaurus does not, so its guesses then stay out.
    if (match && !match.modifier) add([[], []], found.words);
    else add([found.wordings, reversed(found.wordings)], found.words);
  }
  if (useLexicon) {
    const names = [
      ...roleOf(read),
      ...(match && !match.modifier ? phraseList(match.entry.nouns).slice(0, 1) : []),
    ];
    (match?.inverse ? inverse : forward).wordings.push(
      ...genericWordings(names, match?.entry.kind ?? forward.kind),
    );
  }
}

/** "How big" means the area of what has one, and otherwise perhaps its population. */
function genericWordings(names: readonly string[], kind: string): Wording[] {
  return genericQuestions.flatMap(({ questions, means }) => {
    const place = means.findIndex((meant) =>
      names.some((name) => meant === name || meant === `${name} (${kind})`),
    );
    return place < 0 ? [] : wordingsOf('question', questions, Rank.generic + place);
  });
}

/** "Cities in Texas" names no predicate, only what its values are. */
function memberWordings(
  { many, kind, subjectTypes, valueTypes }: StepProfile,
  { namesOf }: ProfileSources,
): Wording[] {
  if (!many || !isThing(kind)) return [];
  const types = valueTypes
    .slice(0, 3)
    .filter((type) => !subjectTypes.includes(type) && plural(type) !== singular(type));
  return wordingsOf(
    'members',
    types.flatMap((type) => namesOf(type).synonyms.slice(0, 3)),
    Rank.generic,
  );
}
