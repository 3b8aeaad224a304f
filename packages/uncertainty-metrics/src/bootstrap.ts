import type { Interval } from './binomial.js';
import { checkRate, checkSameLength } from './checks.js';
import { seededGenerator } from './generator.js';
import { descendingOrder, type Labels, type Scores } from './ranking.js';

/** A figure that does not depend on the order of the rows, or null where it is not defined. */
export type Metric = (scores: Scores, labels: Labels) => number | null;

export interface BootstrapOptions {
  /** 1,000 unless given. */
  resamples?: number;
  /** 0.95 unless given. */
  level?: number;
  seed?: number;
}

/** The percentile interval of a metric, over the resamples on which it is defined. Null when there are none. */
export function bootstrapInterval(
  scores: Scores,
  labels: Labels,
  metric: Metric,
  options?: BootstrapOptions,
): Interval | null {
  return bootstrapIntervals(scores, labels, [metric], options)[0];
}

/** The intervals of several metrics from the same resamples, which is quicker than one at a time. */
export function bootstrapIntervals(
  scores: Scores,
  labels: Labels,
  metrics: readonly Metric[],
  { resamples = 1000, level = 0.95, seed = 0 }: BootstrapOptions = {},
): (Interval | null)[] {
  checkSameLength('scores', scores, labels);
  checkRate('level', level);
  const order = descendingOrder(scores);
  const sortedScores = Float64Array.from(order, (index) => scores[index]);
  const sortedLabels = Uint8Array.from(order, (index) => (labels[index] ? 1 : 0));
  const generator = seededGenerator(seed);
  const count = scores.length;
  const draws = new Int32Array(count);
  const rowsEnding = new Int32Array(count + 1);
  const drawnScores = new Float64Array(count);
  const drawnLabels = new Uint8Array(count);
  const values = metrics.map((): number[] => []);

  for (let resample = 0; resample < resamples; resample++) {
    // Counting the draws of each row keeps the resample in order, so no metric has to sort it.
    draws.fill(0);
    for (let draw = 0; draw < count; draw++)
      draws[Math.floor(((generator.next() >>> 0) / 2 ** 32) * count)]++;
    // Each row takes as many places as it has draws. A loop over them would be mispredicted at every row.
    rowsEnding.fill(0);
    for (let row = 0, place = 0; row < count; row++) rowsEnding[(place += draws[row])]++;
    for (let row = 0, place = 0; place < count; place++) {
      row += rowsEnding[place];
      drawnScores[place] = sortedScores[row];
      drawnLabels[place] = sortedLabels[row];
    }
    metrics.forEach((metric, index) => {
      const value = metric(drawnScores, drawnLabels);
      if (value !== null) values[index].push(value);
    });
  }

  return values.map((found) => {
    if (found.length === 0) return null;
    found.sort((a, b) => a - b);
    const outside = Math.floor(((1 - level) / 2) * (found.length - 1));
    return { low: found[outside], high: found[found.length - 1 - outside] };
  });
}
