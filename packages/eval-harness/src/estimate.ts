import { bootstrapIntervals, type Metric } from '@kbqa/uncertainty-metrics';
import type { Estimate } from './share.js';

/** Each metric with its bootstrap interval. A large sample gets fewer resamples, since its interval is narrow anyway. */
export function estimate(
  scores: ArrayLike<number>,
  labels: readonly boolean[],
  metrics: readonly Metric[],
  seed: number,
): Estimate[] {
  const resamples = Math.min(1000, Math.max(200, Math.round(1e6 / labels.length)));
  const intervals = bootstrapIntervals(scores, labels, metrics, { resamples, seed });
  return metrics.map((metric, index) => ({ value: metric(scores, labels), interval: intervals[index] }));
}
