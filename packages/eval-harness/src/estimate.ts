import { bootstrapIntervals, type Metric } from '@kbqa/uncertainty-metrics';
import type { Estimate } from './share.js';

/** The mean of a score over `of` questions. */
export interface Mean extends Estimate {
  of: number;
}

function mean(scores: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < scores.length; at++) sum += scores[at];
  return sum / scores.length;
}

/** Questions with a null score are left out. */
export function meanOf(scores: readonly (number | null)[], seed: number): Mean {
  const known = scores.filter((score) => score !== null);
  if (known.length === 0) return { value: null, interval: null, of: 0 };
  const [figure] = estimate(known, known.map(Boolean), [mean], seed);
  return { ...figure, of: known.length };
}

/** Each metric with its bootstrap interval. A large sample gets fewer resamples, since its interval is narrow anyway. */
export function estimate(
  scores: ArrayLike<number>,
  labels: readonly boolean[],
  metrics: readonly Metric[],
  seed: number,
): Estimate[] {
  const resamples = Math.min(1000, Math.max(200, Math.round(5e5 / labels.length)));
  const intervals = bootstrapIntervals(scores, labels, metrics, { resamples, seed });
  return metrics.map((metric, index) => {
    const value = metric(scores, labels);
    const interval = intervals[index];
    if (value === null || interval === null) return { value, interval: null };
    // The noise of resampling only ever adds to a small ECE, whose percentiles can then all lie above it.
    return { value, interval: { low: Math.min(value, interval.low), high: Math.max(value, interval.high) } };
  });
}
