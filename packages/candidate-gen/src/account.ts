import { invert } from '@kbqa/kb-index';
import type { Candidate } from './candidate-generator.js';
import type { Mention } from './mention.js';
import { isLight, isNegation, smallNumber, standsForOne } from './operators.js';
import { Role } from './phrasebook.js';
import { asksForDescription, bareWording, isCircumstance } from './question-form.js';
import { lengthOf, overlaps, within } from './question.js';
import type { PathAccount, WordAccounts } from './word-accounts.js';

/** What a candidate makes of the question's words. */
export interface Account {
  kind: 'values' | 'count' | 'boolean' | 'description';
  /** In a yes or no question, the value that is asked about. */
  object?: Mention;
  /** The positions of content words that nothing accounts for. */
  unexplained: number[];
  /** Those of them that ask for more than a look-up, or for one more step. */
  unsupported: number[];
  /** Words that are accounted for only if there are just so many values: "main" wants one, and "which three" three. */
  counting: { at: number; values: number }[];
}

const NAMED = Role.label | Role.own;
const TYPES = Role.subjectType | Role.valueType;

export function accountOf(candidate: Candidate, accounts: WordAccounts): Account {
  const { mention, path } = candidate;
  const { question, harmless, operators, countCue } = accounts;
  const own = accounts.ofPath(path);
  const { roles, entry } = own;
  const object = objectOf(candidate, own, accounts);
  const unexplained: number[] = [];
  const counting: Account['counting'] = [];

  for (let at = 0; at < roles.length; at++) {
    const taken = within(at, mention) ? !mention.strangers?.includes(at) : object && within(at, object);
    if (taken || harmless[at]) continue;
    const word = question.words[at];
    if (roles[at] !== 0) {
      if (isSurplus(at, mention, own, accounts)) unexplained.push(at);
      // "The highest point" of several states would be many points.
      else if (operators[at] && path.length > 1) counting.push({ at, values: 1 });
      continue;
    }
    const countsValues = roles[at + 1] & (Role.valueType | Role.own) && !within(at + 1, mention);
    const values = standsForOne(word, entry.valueKind) ? 1 : countsValues ? smallNumber(word) : undefined;
    if (values) counting.push({ at, values });
    else if (!isLight(word) || !namesProperty(mention, own, accounts)) unexplained.push(at);
  }

  const guess = unfoundedGuess(candidate, own, accounts);
  if (guess !== undefined && !unexplained.includes(guess)) unexplained.push(guess);

  const counted = countCue && !overlaps(countCue, mention) && entry.valueKind !== 'number';
  if (counted) {
    // "How many chai" asks for an amount of chai, not of its values, and nobody counts dates or flags.
    const ofSubject = countCue.end === mention.start && !(roles[mention.end] & Role.valueType);
    if (ofSubject || entry.valueKind === 'date' || entry.valueKind === 'boolean')
      unexplained.push(countCue.end - 1);
  }

  const kind = path.length === 0 ? 'description' : object ? 'boolean' : counted ? 'count' : 'values';
  const unsupported = unexplained.filter((at) => operators[at] || roles[at] & Role.own);
  return { kind, object, unexplained, unsupported, counting };
}

/** Only a plain "what is X" or "tell me about X" asks for a description, and X must be more than a common word. */
export function isStrayDescription(candidate: Candidate, accounts: WordAccounts): boolean {
  const { path, mention } = candidate;
  if (path.length > 0) return false;
  const { question, harmless } = accounts;
  const content = question.words.filter(
    (word, at) => within(at, mention) && !harmless[at] && !isNegation(word),
  );
  return (
    content.length < (mention.match === 'partial' ? 2 : 1) ||
    !asksForDescription(question, mention, harmless) ||
    accountOf(candidate, accounts).unexplained.length > 0
  );
}

/** In a yes or no question, the longest other name that could be a value of the path and is no wording of it. */
function objectOf(
  { mention, path }: Candidate,
  { roles }: PathAccount,
  accounts: WordAccounts,
): Mention | undefined {
  const { mentions, stepsOfMentions, harmless } = accounts;
  if (!stepsOfMentions || path.length === 0) return undefined;
  const wayBack = invert(path[path.length - 1]);
  return mentions
    .filter(
      (other) =>
        other.match !== 'partial' && !overlaps(other, mention) && stepsOfMentions.get(other)?.has(wayBack),
    )
    .filter((other) =>
      roles.some((role, at) => within(at, other) && !harmless[at] && (role & ~Role.labelled) === 0),
    )
    .sort((a, b) => lengthOf(b) - lengthOf(a))
    .at(0);
}

/** A step accounts for its word once: "borders the state that borders" takes two steps. */
function isSurplus(
  at: number,
  mention: Mention,
  { steps }: PathAccount,
  { question: { stems } }: WordAccounts,
): boolean {
  if (stems.indexOf(stems[at]) === at) return false;
  if (steps.some(({ roles }) => roles[at] & TYPES && !(roles[at] & NAMED))) return false;
  const earlier = stems.filter((stem, other) => other < at && stem === stems[at] && !within(other, mention));
  const taking = steps.filter(({ roles }) => roles[at] & NAMED);
  return taking.length > 0 && earlier.length >= taking.length;
}

const namesProperty = (
  mention: Mention,
  { roles }: PathAccount,
  { question, harmless }: WordAccounts,
): boolean =>
  roles.some(
    (role, at) =>
      role & (NAMED | Role.related) &&
      !harmless[at] &&
      !within(at, mention) &&
      !isCircumstance(question.words[at]),
  );

/** The position of a "where", "when" or "how much" that is all there is to go by, if training never asked for the path so. */
function unfoundedGuess(
  { mention, path }: Candidate,
  { roles }: PathAccount,
  accounts: WordAccounts,
): number | undefined {
  const { question, hasCircumstance, phrasebook, usage } = accounts;
  if (!hasCircumstance) return undefined;
  const isFiller = (at: number): boolean =>
    phrasebook.harmless.has(question.words[at]) || (roles[at] & ~Role.labelled) === Role.subjectType;
  const bare = bareWording(question, mention, isFiller);
  if (bare === undefined || usage.timesBare(bare, path) > 0) return undefined;
  return question.words.findLastIndex((word, at) => !within(at, mention) && bare.endsWith(` ${word}`));
}
