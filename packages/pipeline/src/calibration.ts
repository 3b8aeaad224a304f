import { decide, Trust, type CalibrationRow, type Reading } from '@kbqa/answerer';
import { givesAnswers, isPair } from '@kbqa/candidate-gen';
import { isLabelledAs, type LabelledQuestion } from '@kbqa/kb-index';
import { changeMeaning } from '@kbqa/question-gen';
import { createRandom, deriveSeed } from '@kbqa/training';
import type { Outcome } from '@kbqa/uncertainty-metrics';

import type { Finding, Inference } from './inference.js';

import type { Course } from './textbook.js';

const MOST_CHANGED = 300;

/** What the questions to decline weigh in all: half as much as a few real ones, and next to nothing beside thousands. */
const declineWeight = (real: number): number => (0.5 * real) / (1 + (real / 300) ** 2);

/** Right by the labelled subject and path, or by the answers where only they are labelled. Certificates go by this. */
function isLabelled(reading: Reading, label: LabelledQuestion): boolean {
  if (isPair(label)) return givesAnswers(reading.answers, label.answers, reading.total);
  return isLabelledAs(label, reading.subject.id, reading.path);
}

async function judge<Result>(
  inference: Inference,
  labels: readonly LabelledQuestion[],
  conclude: (finding: Finding, best: Reading, label: LabelledQuestion) => Result,
): Promise<Result[]> {
  const texts = labels.map(({ question }) => question);
  const results = await inference.examine(texts, (_, finding, at) =>
    finding ? [conclude(finding, finding.evidence.readings[0], labels[at])] : [],
  );
  return results.flat();
}

/** How a network fares on questions that it was not trained on. */
export interface Trials {
  real: CalibrationRow[];
  /** Generated questions to decline, and real ones with their meaning changed. */
  declines: CalibrationRow[];
}

export async function tryOut(
  inference: Inference,
  labels: readonly LabelledQuestion[],
  { curriculum: { pools, heldOutDeclines }, tuning }: Course,
): Promise<Trials> {
  const random = createRandom(deriveSeed(inference.scorer.settings.seed, 'calibration'));
  const changed: LabelledQuestion[] = [];
  const real = await judge(inference, labels, ({ signals }, best, label) => {
    // A few labels cannot show which of two readings with the very same answers is meant, so then both are right.
    const right =
      isLabelled(best, label) ||
      (tuning.length === 0 && givesAnswers(best.answers, label.answers, best.total));
    const question =
      right &&
      pools &&
      changed.length < MOST_CHANGED &&
      changeMeaning(label.question, best.mention, pools, random);
    if (question) changed.push({ question, subject: '', path: [], answers: [] });
    return { signals, right, weight: 1 };
  });
  const toDecline = [...changed, ...heldOutDeclines.slice(0, Math.max(changed.length / 2, 30))];
  return {
    real,
    declines: await judge(inference, toDecline, ({ signals }) => ({ signals, right: false, weight: 1 })),
  };
}

/**
 * Labelled questions nearly all have an answer. Fitted on them alone, a calibrator would learn to ignore
 * "none of these", so questions to decline join them.
 */
export function calibrate(trust: Trust, trials: readonly Trials[]): Trust {
  const [real, declines] = [trials.flatMap((each) => each.real), trials.flatMap((each) => each.declines)];
  if (real.length === 0) return trust;
  const weight = declineWeight(real.length) / declines.length;
  return trust.calibratedOn([...real, ...declines.map((row) => ({ ...row, weight }))]);
}

/** Records how the final verdict rule fares on questions that nothing was fitted on. */
export async function certify(
  inference: Inference,
  trust: Trust,
  labels: readonly LabelledQuestion[],
): Promise<Trust> {
  const outcomes = await judge(inference, labels, ({ evidence, signals }, best, label): Outcome[] => {
    const confidence = trust.confidence(signals);
    return decide({ ...evidence, confidence, calibrated: true }).answerable
      ? [{ confidence, right: isLabelled(best, label) }]
      : [];
  });
  return trust.certifiedBy(
    outcomes.flat().sort((a, b) => b.confidence - a.confidence),
    labels.length,
  );
}
