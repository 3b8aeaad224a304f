import { checkSameLength } from './checks.js';
import { rank, type Labels, type Scores } from './ranking.js';

export interface BinOptions {
  /** 15 unless given. */
  bins?: number;
  /** Bins of equal count (the default), or of equal width between 0 and 1. */
  binning?: 'equal-size' | 'equal-width';
}

export interface ReliabilityBin {
  /** The mean score in the bin. */
  confidence: number;
  /** The share of the bin that is positive. */
  accuracy: number;
  count: number;
}

/** The bins that are not empty, lowest confidence first. Equal scores share a bin, so the order of rows never matters. */
export function reliabilityCurve(scores: Scores, labels: Labels, options: BinOptions = {}): ReliabilityBin[] {
  const { bins = 15, binning = 'equal-size' } = options;
  if (!Number.isInteger(bins) || bins < 1)
    throw new RangeError(`bins must be a whole number from 1, not ${bins}.`);
  const { thresholds, accepted, errors } = rank(scores, labels);
  const sums = Array.from({ length: bins }, () => ({ score: 0, positives: 0, count: 0 }));
  for (let step = 0; step < thresholds.length; step++) {
    const score = thresholds[step];
    if (score < 0 || score > 1)
      throw new RangeError(`A confidence lies between 0 and 1, but one is ${score}.`);
    const count = accepted[step] - (step > 0 ? accepted[step - 1] : 0);
    const bin =
      binning === 'equal-size'
        ? Math.floor(((scores.length - accepted[step]) * bins) / scores.length)
        : Math.max(0, Math.ceil(score * bins) - 1);
    sums[bin].score += score * count;
    sums[bin].positives += count - (errors[step] - (step > 0 ? errors[step - 1] : 0));
    sums[bin].count += count;
  }
  return sums
    .filter(({ count }) => count > 0)
    .map(({ score, positives, count }) => ({
      confidence: score / count,
      accuracy: positives / count,
      count,
    }));
}

/** The mean gap between confidence and accuracy, with each bin weighted by its count. */
export function expectedCalibrationError(
  scores: Scores,
  labels: Labels,
  options?: BinOptions,
): number | null {
  let gaps = 0;
  for (const { confidence, accuracy, count } of reliabilityCurve(scores, labels, options)) {
    gaps += count * Math.abs(confidence - accuracy);
  }
  return scores.length > 0 ? gaps / scores.length : null;
}

/** The mean squared difference between confidence and outcome. */
export function brierScore(scores: Scores, labels: Labels): number | null {
  checkSameLength('scores', scores, labels);
  let squares = 0;
  for (let index = 0; index < scores.length; index++)
    squares += (scores[index] - (labels[index] ? 1 : 0)) ** 2;
  return scores.length > 0 ? squares / scores.length : null;
}
