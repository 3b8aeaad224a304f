import { groupsOf, type Cells } from './cells.js';
import { maxPool } from './pooling.js';
import { crossEntropy, NONE_SCORE, type Loss } from './softmax.js';

/** Equation 12: one softmax over the entities' pooled scores, and one over the paths'. `right` lists cells. */
export function pooledLoss(scores: readonly number[], cells: Cells, right: readonly number[]): Loss {
  const total: Loss = { loss: 0, gradient: scores.map(() => 0) };
  for (const groups of [groupsOf(cells.entities), groupsOf(cells.paths)]) {
    const winners = maxPool(scores, groups);
    const pooled = winners.map((cell) => scores[cell]);
    const { loss, gradient } = crossEntropy(pooled, [...new Set(right.map((cell) => groups.of[cell]))]);
    total.loss += loss;
    winners.forEach((cell, group) => (total.gradient[cell] += gradient[group]));
  }
  return total;
}

/** One softmax over all cells and, if asked, "none of these", which is the right outcome when no cell is. */
export function jointLoss(scores: readonly number[], right: readonly number[], withNone: boolean): Loss {
  if (!withNone) return crossEntropy(scores, right);
  const { loss, gradient } = crossEntropy(
    [...scores, NONE_SCORE],
    right.length > 0 ? right : [scores.length],
  );
  gradient.pop();
  return { loss, gradient };
}

/** The loss if the right paths were hidden from the knowledge base, so that "none of these" should win. */
export function hiddenLoss(scores: readonly number[], { paths }: Cells, right: readonly number[]): Loss {
  const hidden = right.map((cell) => paths[cell]);
  return jointLoss(
    scores.map((score, cell) => (hidden.includes(paths[cell]) ? -Infinity : score)),
    [],
    true,
  );
}
