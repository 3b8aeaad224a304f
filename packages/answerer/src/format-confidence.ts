import type { Answer } from './answer.js';

/** Rounding must not claim certainty. */
export const twoPlaces = (confidence: number): string => Math.min(confidence, 0.99).toFixed(2);

/** Such as "0.97", or "0.97 (not calibrated)". */
export const formatConfidence = ({
  confidence,
  calibrated,
}: Pick<Answer, 'confidence' | 'calibrated'>): string =>
  `${twoPlaces(confidence)}${calibrated ? '' : ' (not calibrated)'}`;
