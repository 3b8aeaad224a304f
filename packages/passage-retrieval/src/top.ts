/** The positions of the highest scores, best first, and the earlier on a tie. */
export function top(scores: ArrayLike<number>, count: number, above = -Infinity): number[] {
  const byScore = (a: number, b: number) => scores[b] - scores[a] || a - b;
  let kept: number[] = [];
  let floor = above;
  for (let at = 0; at < scores.length && count > 0; at++) {
    if (!(scores[at] > floor)) continue;
    // Sorting only now and then keeps the scan linear.
    if (kept.push(at) < 2 * count) continue;
    kept = kept.sort(byScore).slice(0, count);
    floor = scores[kept[count - 1]];
  }
  return kept.sort(byScore).slice(0, count);
}

export interface Match {
  /** Among the texts or vectors that were indexed. */
  position: number;
  score: number;
}

export const topMatches = (scores: ArrayLike<number>, count: number, above?: number): Match[] =>
  top(scores, count, above).map((position) => ({ position, score: scores[position] }));
