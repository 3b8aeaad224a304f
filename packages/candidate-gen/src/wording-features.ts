import { accountOf } from './account.js';
import type { Candidate } from './candidate-generator.js';
import { Role } from './phrasebook.js';
import { within, type Question, type Span } from './question.js';
import { placingKey, type Usage } from './usage.js';
import { fitOf, type StepAccount, type WordAccounts } from './word-accounts.js';

/** The words that a question shares with a path, and those left over. They need no labelled question. */
export const WORDING_FEATURES = [
  'labelShare',
  'labelEnd',
  'labelInMention',
  'ownWords',
  'relatedWords',
  'incidentalWords',
  'valueTypeWords',
  'subjectTypeWords',
  'weakestStep',
  'idleStep',
  'direction',
  'anyUnexplained',
  'unexplained',
  'unexplainedKnown',
  'unsupported',
  'extraSteps',
  'inverseSteps',
  'description',
  'count',
  'boolean',
] as const;

/** How a question's words fit those of the path's labelled questions. */
export const USAGE_FEATURES = [
  'labelledWords',
  'wordFit',
  'worstWordFit',
  'bestWordFit',
  'mentionFit',
  'timesTrained',
  'untrained',
] as const;

/** Below this chance of being in a name, training has shown a word to be an ordinary one. */
const ORDINARY = 0.35;

/** How strongly a role says that the question asks for a step. */
function strengthOf(role: number): number {
  if (role & (Role.label | Role.own)) return 1;
  if (role & Role.related) return 0.75;
  if (role & (Role.valueType | Role.labelled)) return 0.4;
  return role & Role.incidental ? 0.2 : 0;
}

/** Whether some step of a chain accounts for no word that the others, or the subject's own type, leave over. */
function hasIdleStep(
  steps: readonly StepAccount[],
  mention: Span,
  harmless: readonly boolean[],
  labelled: boolean,
): boolean {
  if (steps.every((step) => step === steps[0])) {
    // One step taken twice must be named twice, and "share a border" names it once.
    const names = (at: number): boolean => strengthOf(steps[0].roles[at] ?? 0) > 0.5 && !within(at, mention);
    return harmless.filter((_, at) => names(at) && !names(at - 1)).length < steps.length;
  }
  const isOwnType = (at: number): boolean =>
    at >= mention.start - 2 && at <= mention.end && (steps[0].roles[at] & Role.subjectType) !== 0;
  // That a word came up in one step's labelled questions is no sign of a chain that nobody has asked for.
  const strength = ({ roles }: StepAccount, at: number): number =>
    strengthOf(labelled ? roles[at] : roles[at] & ~Role.labelled);
  const needs = (step: StepAccount, at: number): boolean =>
    !harmless[at] &&
    !within(at, mention) &&
    !isOwnType(at) &&
    strength(step, at) > Math.max(0, ...steps.map((other) => (other === step ? 0 : strength(other, at))));
  return steps.some((step) => !harmless.some((_, at) => needs(step, at)));
}

/** How much better the order of the words fits each step than its inverse, for the step that it fits least. */
function directionOf(steps: readonly StepAccount[], question: Question, mention: Span, usage: Usage): number {
  let least = Infinity;
  for (const { roles, entry } of steps) {
    let [along, against] = [0.5, 0.5];
    for (let at = 0; at < roles.length; at++) {
      if (!(roles[at] & (Role.label | Role.own | Role.related)) || within(at, mention)) continue;
      const placing = placingKey(question, at, mention);
      along += usage.timesPlaced(placing, entry.key);
      against += usage.timesPlaced(placing, entry.inverseKey);
    }
    least = Math.min(least, (along - against) / (along + against));
  }
  return least;
}

export function wordingFeatures(candidate: Candidate, accounts: WordAccounts, usage: Usage): number[] {
  const { mention, path } = candidate;
  const { question, harmless } = accounts;
  const { roles, steps, entry } = accounts.ofPath(path);
  const { kind, unexplained, unsupported } = accountOf(candidate, accounts);

  const wordsWith = (role: number): number => {
    let count = 0;
    for (let at = 0; at < roles.length; at++)
      if (roles[at] & role && !within(at, mention)) count += harmless[at] ? 0.25 : 1;
    return Math.log1p(count);
  };
  let labelShare = 0;
  let labelEnd = 0;
  let labelInMention = 0;
  let weakestStep = 1;
  for (const step of steps) {
    const { label } = step.entry;
    let shared = 0;
    let strongest = 0;
    for (let at = 0; at < roles.length; at++) {
      const role = step.roles[at];
      if (role === 0) continue;
      if (within(at, mention)) {
        if (role & Role.label) labelInMention = 1;
        continue;
      }
      if (!harmless[at]) strongest = Math.max(strongest, strengthOf(role));
      if (role & Role.label) shared++;
      if (role & Role.label && question.stems[at] === label[label.length - 1]) labelEnd = 1;
    }
    labelShare += Math.min(1, shared / Math.max(1, label.length)) / steps.length;
    weakestStep = Math.min(weakestStep, strongest);
  }
  return [
    labelShare,
    labelEnd,
    labelInMention,
    wordsWith(Role.own),
    wordsWith(Role.related),
    wordsWith(Role.incidental),
    wordsWith(Role.valueType),
    wordsWith(Role.subjectType),
    weakestStep,
    Number(steps.length > 1 && hasIdleStep(steps, mention, harmless, usage.timesOfPath(path) > 0)),
    directionOf(steps, question, mention, usage),
    Number(unexplained.length > 0),
    Math.log1p(unexplained.length),
    Math.log1p(unexplained.filter((at) => usage.nameLikelihood(question.words[at]) < ORDINARY).length),
    Number(unsupported.length > 0),
    steps.length - 1,
    entry.inverseSteps,
    Number(kind === 'description'),
    Number(kind === 'count'),
    Number(kind === 'boolean'),
  ];
}

export function usageFeatures({ mention, path }: Candidate, accounts: WordAccounts, usage: Usage): number[] {
  const { roles, fit, steps } = accounts.ofPath(path);
  const firstStep = steps[0].entry.key;
  const questions = usage.timesOfStep(firstStep);
  let [labelledWords, sum, worst, best, mentionFit] = [0, 0, 0, 0, 0];
  for (let at = 0; at < fit.length; at++) {
    if (within(at, mention)) {
      const stem = accounts.mentionStems[at];
      if (stem.count > 0 && questions > 0)
        mentionFit += fitOf(stem, usage.timesTogether(stem, firstStep), questions);
      continue;
    }
    if (roles[at] === Role.labelled && !accounts.harmless[at]) labelledWords++;
    sum += fit[at];
    worst = Math.min(worst, fit[at]);
    best = Math.max(best, fit[at]);
  }
  const times = path.length === 1 ? questions : usage.timesOfPath(path);
  return [
    Math.log1p(labelledWords),
    sum / 8,
    worst / 3,
    best / 3,
    mentionFit / 4,
    Math.log1p(times) / 4,
    Number(times === 0),
  ];
}
