import type { Entity, NameIndex } from '@kbqa/kb-index';
import type { Candidate } from './candidate-generator.js';
import type { Mention } from './mention.js';
import { Role } from './phrasebook.js';
import { offsetsOf, stemOf, type Question } from './question.js';
import type { Usage } from './usage.js';
import type { WordAccounts } from './word-accounts.js';

/** What tells one of a mention's entities from the others, whatever the path. */
export const NAMESAKE_FEATURES = [
  'alias',
  'spelledOtherwise',
  'casedOtherwise',
  'typeNamed',
  'namesakeTypeNamed',
] as const;

/** How an entity's type suits a path. */
export const TYPE_FEATURES = ['typeWordBeside', 'typeUnusual'] as const;

/** The names of each entity's types, as folded words. */
export type Types = ReadonlyMap<Entity, readonly string[]>;

/** Words that may stand between a type and a name: "the state of Georgia", "a city named Austin". */
const LINKS = new Set(['of', 'named', 'called']);

const placesBeside = ({ words }: Question, { start, end }: Mention): number[] => [
  start - (LINKS.has(words[start - 1]) ? 2 : 1),
  end,
];

export function namesakeFeatures(
  question: Question,
  mention: Mention,
  entities: readonly Entity[],
  names: NameIndex,
  types: Types,
): Map<Entity, number[]> {
  const fits = entities.map((entity) => [
    ...(entities.length > 1 && mention.match === 'exact'
      ? spellingFit(question, mention, names.spellings(entity))
      : [0, 0]),
    Number(isTypeNamed(question, mention, types.get(entity) ?? [])),
  ]);
  const best = [0, 1, 2].map((aspect) => Math.max(...fits.map((fit) => fit[aspect])));
  return new Map(
    entities.map((entity, at) => {
      const alias = mention.name !== undefined && !names.isMain(mention.name, entity);
      const [spelled, cased, typed] = fits[at].map((fit, aspect) => Number(fit < best[aspect]));
      return [entity, [Number(alias), spelled, cased, fits[at][2], typed]];
    }),
  );
}

/** The length of the longest name typed with its own spacing and punctuation ("Moulin Rouge!"), and whether in its own case. */
function spellingFit(question: Question, mention: Mention, spellings: readonly string[]): [number, number] {
  const { start, end } = offsetsOf(question, mention);
  const typed = question.text.slice(Math.max(0, start - 3), end + 3);
  const folded = typed.toLowerCase();
  const found = spellings.filter((each) => each.length >= end - start && folded.includes(each.toLowerCase()));
  return [
    Math.max(0, ...found.map(({ length }) => length)),
    Number(found.some((each) => typed.includes(each))),
  ];
}

/** "New York cities" are not the city of New York, so a plural counts only in "cities named New York". */
function isTypeNamed(question: Question, mention: Mention, types: readonly string[]): boolean {
  if (types.length === 0) return false;
  const { words, stems } = question;
  const nouns = types.map((type) => type.slice(type.lastIndexOf(' ') + 1));
  const isNaming = words[mention.start - 1] !== 'of' && LINKS.has(words[mention.start - 1]);
  return placesBeside(question, mention).some((at) =>
    nouns.some((noun) => (isNaming ? stemOf(noun) === stems[at] : noun === words[at])),
  );
}

export function typeFeatures(
  { mention, entity, path }: Candidate,
  types: Types,
  accounts: WordAccounts,
  usage: Usage,
): number[] {
  const own = types.get(entity);
  if (!own?.length) return [0, 0];
  const [{ roles, entry }] = accounts.ofPath(path).steps;
  const commonest = Math.max(...own.map((type) => usage.timesOfType(type, entry.key)));
  return [
    Number(placesBeside(accounts.question, mention).some((at) => roles[at] & Role.subjectType)),
    -Math.log((commonest + 1) / (usage.timesOfStep(entry.key) + 1)),
  ];
}
