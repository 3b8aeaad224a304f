import type { Entity, NameIndex } from '@kbqa/kb-index';
import type { Candidate } from './candidate-generator.js';
import type { Mention } from './mention.js';
import { Role } from './phrasebook.js';
import { offsetsOf, stemOf, type Question } from './question.js';
import type { Usage } from './usage.js';
import type { WordAccounts } from './word-accounts.js';

export const SUBJECT_FEATURES = [
  'alias',
  'spelledOtherwise',
  'casedOtherwise',
  'typeNamed',
  'otherTypeNamed',
  'typeUnusual',
] as const;

/** Words that may stand between a type and a name: "the state of Georgia", "a city named Austin". */
const LINKS = new Set(['of', 'named', 'called']);

/** The `SUBJECT_FEATURES`, which tell namesakes apart. `types` are the names of the subject's types, as words. */
export function subjectFeatures(
  candidate: Candidate,
  types: readonly string[],
  spelling: readonly number[],
  accounts: WordAccounts,
  names: NameIndex,
  usage: Usage,
): number[] {
  const { mention, entity, path } = candidate;
  const alias = Number(mention.name !== undefined && !names.isMain(mention.name, entity));
  if (types.length === 0) return [alias, ...spelling, 0, 0, 0];

  const { words, stems } = accounts.question;
  const [{ roles, entry }] = accounts.ofPath(path).steps;
  const typeStems = types.flatMap((type) => type.split(' ').map(stemOf));
  const beside = [mention.start - (LINKS.has(words[mention.start - 1]) ? 2 : 1), mention.end];
  const named = beside.some((at) => typeStems.includes(stems[at]));
  const otherNamed = !named && beside.some((at) => (roles[at] & Role.subjectType) !== 0);
  const commonest = Math.max(...types.map((type) => usage.timesOfType(type, entry.key)));
  return [
    alias,
    ...spelling,
    Number(named),
    Number(otherNamed),
    -Math.log((commonest + 1) / (usage.timesOfStep(entry.key) + 1)),
  ];
}

/**
 * For each entity of a mention, whether another's name is nearer to what was typed: in its spacing and
 * punctuation ("Moulin Rouge!"), and in its letter case.
 */
export function spellingFeatures(
  question: Question,
  mention: Mention,
  entities: readonly Entity[],
  names: NameIndex,
): Map<Entity, number[]> {
  if (entities.length < 2 || mention.match !== 'exact') return new Map();
  const { start, end } = offsetsOf(question, mention);
  const typed = question.text.slice(Math.max(0, start - 3), end + 3);
  const folded = typed.toLowerCase();
  const fits = entities.map((entity) => {
    const spellings = names
      .spellings(entity)
      .filter((each) => each.length >= end - start && folded.includes(each.toLowerCase()));
    return [
      Math.max(0, ...spellings.map(({ length }) => length)),
      Number(spellings.some((each) => typed.includes(each))),
    ];
  });
  const best = [0, 1].map((aspect) => Math.max(...fits.map((fit) => fit[aspect])));
  return new Map(
    entities.map((entity, at) => [entity, fits[at].map((fit, aspect) => Number(fit < best[aspect]))]),
  );
}
