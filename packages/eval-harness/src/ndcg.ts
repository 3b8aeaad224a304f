/** Normalised discounted cumulative gain with binary relevance. A repeated id counts once, at its first place. */
export function ndcgAt(k: number, rankedIds: readonly string[], relevantIds: readonly string[]): number {
  const relevant = new Set(relevantIds);
  const gainOf = (ids: Iterable<string>): number =>
    [...ids].slice(0, k).reduce((sum, id, place) => sum + Number(relevant.has(id)) / Math.log2(place + 2), 0);
  const ideal = gainOf(relevant);
  return ideal > 0 ? gainOf(new Set(rankedIds)) / ideal : 0;
}
