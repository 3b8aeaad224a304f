import type { NameIndex } from '@kbqa/kb-index';
import type { Candidate } from './candidate-generator.js';
import { Role } from './phrasebook.js';
import { stemOf } from './question.js';
import type { Usage } from './usage.js';
import type { WordAccounts } from './word-accounts.js';

export const SUBJECT_FEATURES = ['alias', 'typeNamed', 'otherTypeNamed', 'typeUnusual'] as const;

/** Words that may stand between a type and a name: "the state of Georgia", "a city named Austin". */
const LINKS = new Set(['of', 'named', 'called']);

/** The `SUBJECT_FEATURES`, which tell namesakes apart. `types` are the names of the subject's types, as words. */
export function subjectFeatures(
  candidate: Candidate,
  types: readonly string[],
  accounts: WordAccounts,
  names: NameIndex,
  usage: Usage,
): number[] {
  const { mention, entity, path } = candidate;
  const alias = Number(mention.name !== undefined && !names.isMain(mention.name, entity));
  if (types.length === 0) return [alias, 0, 0, 0];

  const { words, stems } = accounts.question;
  const [{ roles, entry }] = accounts.ofPath(path).steps;
  const typeStems = types.flatMap((type) => type.split(' ').map(stemOf));
  const beside = [mention.start - (LINKS.has(words[mention.start - 1]) ? 2 : 1), mention.end];
  const named = beside.some((at) => typeStems.includes(stems[at]));
  const otherNamed = !named && beside.some((at) => (roles[at] & Role.subjectType) !== 0);
  const commonest = Math.max(...types.map((type) => usage.timesOfType(type, entry.key)));
  return [
    alias,
    Number(named),
    Number(otherNamed),
    -Math.log((commonest + 1) / (usage.timesOfStep(entry.key) + 1)),
  ];
}
