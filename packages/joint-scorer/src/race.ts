import { NONE_SCORE, softmax } from './softmax.js';

export interface Race {
  /** The cells that sampling could still bring to matter. */
  cells: number[];
  /** The probability, at mean weights, that the likeliest outcome does not have. */
  doubt: number;
}

/** Looks at one pass at mean weights to see what is worth sampling: cells within `margin` of the best. */
export function raceOf(meanScores: readonly number[], margin: number, withNone: boolean): Race {
  const best = meanScores.reduce((most, score) => Math.max(most, score), -Infinity);
  const cells: number[] = [];
  meanScores.forEach((score, cell) => {
    if (score >= best - margin) cells.push(cell);
  });
  const outcomes = cells.map((cell) => meanScores[cell]);
  if (withNone) outcomes.push(NONE_SCORE);
  return { cells, doubt: 1 - softmax(outcomes).reduce((most, chance) => Math.max(most, chance), 0) };
}
