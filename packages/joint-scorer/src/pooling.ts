import type { Groups } from './cells.js';

/** For each group, its best-scoring member. Grouped by path this is row-wise max-pooling; by entity, column-wise. */
export function maxPool(scores: ArrayLike<number>, groups: Groups): number[] {
  const winners = new Array<number>(groups.count).fill(-1);
  for (let cell = 0; cell < groups.of.length; cell++) {
    const group = groups.of[cell];
    if (winners[group] === -1 || scores[cell] > scores[winners[group]]) winners[group] = cell;
  }
  return winners;
}
