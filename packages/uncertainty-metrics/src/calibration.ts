import { checkSameLength, checkVersion } from './checks.js';
import { fitToTargets } from './logistic.js';
import { sigmoid } from './newton.js';
import { rank, type Labels, type Scores } from './ranking.js';
import { firstPassing } from './search.js';

export interface PlattCalibration {
  version: number;
  method: 'platt';
  slope: number;
  intercept: number;
}

/** A line through these points, level beyond its ends. */
export interface IsotonicCalibration {
  version: number;
  method: 'isotonic';
  scores: number[];
  probabilities: number[];
}

export type Calibration = PlattCalibration | IsotonicCalibration;

/** A sigmoid of the score (Platt 1999). Its targets stop short of 0 and 1, so a few rows do not make it certain. */
export function fitPlatt(scores: Scores, labels: Labels): PlattCalibration {
  checkRows(scores, labels);
  const positives = Array.from(labels).filter(Boolean).length;
  const negatives = labels.length - positives;
  const targets = Float64Array.from(Array.from(labels), (label) =>
    label ? (positives + 1) / (positives + 2) : 1 / (negatives + 2),
  );
  const rows = Array.from(scores, (score) => [score]);
  const { coefficients, intercept } = fitToTargets(rows, targets, { l2: 0, standardize: true });
  return { version: 1, method: 'platt', slope: coefficients[0], intercept };
}

/** The closest function of the score that never falls, by pooling adjacent violators. */
export function fitIsotonic(scores: Scores, labels: Labels): IsotonicCalibration {
  checkRows(scores, labels);
  const { thresholds, accepted, errors } = rank(scores, labels);
  const pools: { lowest: number; highest: number; count: number; negatives: number }[] = [];
  for (let step = thresholds.length - 1; step >= 0; step--) {
    if (!Number.isFinite(thresholds[step]))
      throw new RangeError(`A score is ${thresholds[step]}. Each must be finite.`);
    const pool = {
      lowest: thresholds[step],
      highest: thresholds[step],
      count: accepted[step] - (accepted[step - 1] ?? 0),
      negatives: errors[step] - (errors[step - 1] ?? 0),
    };
    for (
      let below = pools.at(-1);
      below && below.negatives * pool.count <= pool.negatives * below.count;
      below = pools.at(-1)
    ) {
      pool.lowest = below.lowest;
      pool.count += below.count;
      pool.negatives += below.negatives;
      pools.pop();
    }
    pools.push(pool);
  }
  return {
    version: 1,
    method: 'isotonic',
    scores: pools.flatMap(({ lowest, highest }) => [lowest, highest]),
    probabilities: pools
      .map(({ count, negatives }) => 1 - negatives / count)
      .flatMap((share) => [share, share]),
  };
}

/** The probability that a case with this score is positive. */
export function calibrate(calibration: Calibration, score: number): number {
  checkVersion(calibration);
  if (calibration.method === 'platt') return sigmoid(calibration.slope * score + calibration.intercept);
  const { scores, probabilities } = calibration;
  const next = firstPassing(0, (point) => point >= scores.length || scores[point] > score);
  if (Number.isNaN(score)) return NaN;
  if (next === 0 || next === scores.length) return probabilities[Math.max(0, next - 1)];
  const along = (score - scores[next - 1]) / (scores[next] - scores[next - 1]);
  return probabilities[next - 1] + along * (probabilities[next] - probabilities[next - 1]);
}

function checkRows(scores: Scores, labels: Labels): void {
  checkSameLength('scores', scores, labels);
  if (scores.length === 0) throw new RangeError('There are no scores to calibrate on.');
}
