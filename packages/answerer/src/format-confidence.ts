import type { Answer } from './answer.js';

/** Rounding must not claim certainty. */
export const twoPlaces = (confidence: number): string => Math.min(confidence, 0.99).toFixed(2);

const MOST_PLACES = 6;

/** Says that a confidence falls short of a threshold, in as many places as it takes to show that. */
export function belowThreshold(confidence: number, threshold: number): string {
  let places = 2;
  while (places < MOST_PLACES && confidence.toFixed(places) === threshold.toFixed(places)) places++;
  return `The confidence, ${confidence.toFixed(places)}, is below ${threshold.toFixed(places)}.`;
}

/** Such as "0.97", or "0.97 (not calibrated)". */
export const formatConfidence = ({
  confidence,
  calibrated,
}: Pick<Answer, 'confidence' | 'calibrated'>): string =>
  `${twoPlaces(confidence)}${calibrated ? '' : ' (not calibrated)'}`;
