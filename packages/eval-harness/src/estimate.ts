import { bootstrapIntervals, type Metric } from '@kbqa/uncertainty-metrics';
import type { Estimate } from './share.js';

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
