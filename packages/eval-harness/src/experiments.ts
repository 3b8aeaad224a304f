import { shouldBeDeclined } from '@kbqa/kb-index';
import { CAUSES, type Cause } from './cause.js';
import { detect, PAPER_FEATURE_SETS, type Case, type Detection } from './detection.js';
import type { Trial } from './trial.js';

export interface CauseOfError extends Detection {
  /** How many errors have each cause. Those with the cause `other` are left out of the regressions. */
  counts: Record<Cause, number>;
}

/** Table 3. Right answers are the positive class. */
export function detectMisclassification(trials: Trial[], heldOut: Trial[], seed: number): Detection {
  const casesOf = (source: Trial[]): Case[] =>
    source
      .filter(({ label }) => !shouldBeDeclined(label))
      .map(({ signals, right }) => ({ signals, positive: right }));
  return detect(casesOf(trials), casesOf(heldOut), PAPER_FEATURE_SETS, seed);
}

/** Table 4. Errors that lie in the data are the positive class, and those that lie in the model the negative. */
export function detectCauseOfError(trials: Trial[], heldOut: Trial[], seed: number): CauseOfError {
  const casesOf = (source: Trial[]): Case[] =>
    source
      .filter(({ cause }) => cause !== null && cause !== 'other')
      .map(({ signals, cause }) => ({ signals, positive: cause !== 'unseen-predicate' }));
  const cases = casesOf(trials);
  const allSignals = [...new Set(cases.flatMap(({ signals }) => Object.keys(signals)))];
  const counts = CAUSES.map((cause) => [cause, trials.filter((trial) => trial.cause === cause).length]);
  return {
    ...detect(cases, casesOf(heldOut), { ...PAPER_FEATURE_SETS, 'All signals': allSignals }, seed),
    counts: Object.fromEntries(counts) as Record<Cause, number>,
  };
}
