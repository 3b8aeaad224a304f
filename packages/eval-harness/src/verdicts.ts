import type { Answerer, Doubt } from '@kbqa/answerer';
import { shouldBeDeclined } from '@kbqa/kb-index';
import { shareOf, type Share } from './share.js';
import type { Trial } from './trial.js';

/** What the answerer does by its own default rule. */
export interface Verdicts {
  answered: Share;
  ambiguous: Share;
  declined: Share;
  /** The questions not answered, commonest doubt first. */
  byDoubt: Partial<Record<Doubt, Share>>;
  /** Of the questions that have an answer. */
  answeredRight: Share;
  /** An answer to a question that should be declined is an error. */
  errorAmongAnswered: Share;
  /** Of the questions to decline, and of those among them that name an entity. */
  toDecline: { notAnswered: Share; notAnsweredNamingEntity: Share };
}

/** What it does at the threshold that it certifies for an error rate, or why it has none. */
export type CertifiedResult = { maxError: number } & (
  { certified: true; threshold: number; coverage: Share; error: Share } | { certified: false; reason: string }
);

const isAnswered = ({ status }: Trial): boolean => status === 'answered';
const isNotAnswered = (trial: Trial): boolean => !isAnswered(trial);
const isWrong = ({ right }: Trial): boolean => !right;

export function verdictsOf(trials: Trial[]): Verdicts {
  const toDecline = trials.filter(({ label }) => shouldBeDeclined(label));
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
      trials.filter(({ label }) => !shouldBeDeclined(label)),
      (trial) => isAnswered(trial) && trial.right,
    ),
    errorAmongAnswered: shareOf(trials.filter(isAnswered), isWrong),
    toDecline: {
      notAnswered: shareOf(toDecline, isNotAnswered),
      notAnsweredNamingEntity: shareOf(
        toDecline.filter(({ doubt }) => doubt !== 'no-entity'),
        isNotAnswered,
      ),
    },
  };
}

export function certifiedResults(answerer: Answerer, trials: Trial[], rates: number[]): CertifiedResult[] {
  return rates.flatMap((maxError): CertifiedResult[] => {
    if (!answerer.thresholdFor) return [];
    let threshold: number;
    try {
      threshold = answerer.thresholdFor(maxError);
    } catch (error) {
      return [{ maxError, certified: false, reason: error instanceof Error ? error.message : String(error) }];
    }
    const passes = ({ answerable, confidence }: Trial): boolean => answerable && confidence >= threshold;
    const coverage = shareOf(trials, passes);
    return [
      { maxError, certified: true, threshold, coverage, error: shareOf(trials.filter(passes), isWrong) },
    ];
  });
}
