import type { Answerer, Doubt } from '@kbqa/answerer';
import { InputError, shouldBeDeclined } from '@kbqa/kb-index';
import { shareOf, type Share } from './share.js';
import type { Outcome, Trial } from './trial.js';

/** What the answerer does by its own default rule. */
export interface VerdictShares<Kind extends string = string> {
  answered: Share;
  ambiguous: Share;
  declined: Share;
  /** The questions not answered, commonest doubt first. */
  byDoubt: Partial<Record<Kind, Share>>;
  /** Of the questions that have an answer. */
  answeredRight: Share;
  /** An answer to a question that should be declined is an error. */
  errorAmongAnswered: Share;
  /** Of the questions to decline. */
  toDecline: { notAnswered: Share };
}

export interface Verdicts extends VerdictShares<Doubt> {
  /** Of the questions to decline, and of those among them that name an entity. */
  toDecline: { notAnswered: Share; notAnsweredNamingEntity: Share };
}

/** What it does at the threshold that it certifies for an error rate, or why it has none. */
export type CertifiedResult = { maxError: number } & (
  { certified: true; threshold: number; coverage: Share; error: Share } | { certified: false; reason: string }
);

export const isAnswered = ({ status }: Pick<Outcome, 'status'>): boolean => status === 'answered';
const isNotAnswered = (trial: Outcome): boolean => !isAnswered(trial);
const isWrong = ({ right }: Outcome): boolean => !right;

export function verdictsOf(trials: Trial[]): Verdicts {
  const isToDecline = ({ label }: Trial): boolean => shouldBeDeclined(label);
  const shares = verdictSharesOf(trials, isToDecline);
  const namingEntity = trials.filter((trial) => isToDecline(trial) && trial.doubt !== 'no-entity');
  return {
    ...shares,
    toDecline: { ...shares.toDecline, notAnsweredNamingEntity: shareOf(namingEntity, isNotAnswered) },
  };
}

export function verdictSharesOf<Marked extends Outcome>(
  trials: Marked[],
  isToDecline: (trial: Marked) => boolean,
): VerdictShares {
  const doubts = [...new Set(trials.map(({ doubt }) => doubt))]
    .filter((doubt) => doubt !== null)
    .map((doubt) => [doubt, shareOf(trials, (trial) => trial.doubt === doubt)] as const)
    .sort(([, a], [, b]) => b.count - a.count);
  return {
    answered: shareOf(trials, isAnswered),
    ambiguous: shareOf(trials, ({ status }) => status === 'ambiguous'),
    declined: shareOf(trials, ({ status }) => status === 'declined'),
    byDoubt: Object.fromEntries(doubts),
    answeredRight: shareOf(
      trials.filter((trial) => !isToDecline(trial)),
      (trial) => isAnswered(trial) && trial.right,
    ),
    errorAmongAnswered: shareOf(trials.filter(isAnswered), isWrong),
    toDecline: { notAnswered: shareOf(trials.filter(isToDecline), isNotAnswered) },
  };
}

/** The error rates whose certified thresholds are tried. */
export function errorRatesWith(maxError = 0.05): number[] {
  if (maxError > 0 && maxError < 1) return [...new Set([maxError, 0.05, 0.02])];
  throw new InputError(`The error rate must be above 0 and below 1, such as 0.05, but it is ${maxError}.`);
}

export function certifiedResults(
  answerer: Pick<Answerer, 'thresholdFor'>,
  trials: Outcome[],
  rates: number[],
): CertifiedResult[] {
  return rates.flatMap((maxError): CertifiedResult[] => {
    if (!answerer.thresholdFor) return [];
    let threshold: number;
    try {
      threshold = answerer.thresholdFor(maxError);
    } catch (error) {
      return [{ maxError, certified: false, reason: error instanceof Error ? error.message : String(error) }];
    }
    const passes = ({ answerable, confidence }: Outcome): boolean => answerable && confidence >= threshold;
    const coverage = shareOf(trials, passes);
    return [
      { maxError, certified: true, threshold, coverage, error: shareOf(trials.filter(passes), isWrong) },
    ];
  });
}
