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

/** The cells whose encoders' score is within `margin` of their context's best. Features cannot save the rest. */
export function shortlist(scores: ArrayLike<number>, contexts: readonly number[], margin: number): number[] {
  const best: number[] = [];
  contexts.forEach((context, cell) => (best[context] = Math.max(best[context] ?? -Infinity, scores[cell])));
  const cells: number[] = [];
  contexts.forEach((context, cell) => {
    if (scores[cell] >= best[context] - margin) cells.push(cell);
  });
  return cells;
}
