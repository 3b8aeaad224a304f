import type { Candidate } from './candidate-generator.js';
import { spread } from './crowds.js';
import type { Mention } from './mention.js';

/** A question with more candidates than this is narrowed down before they are scored in full. */
const MOST_CANDIDATES = 1500;
/** What is left of it, for each mention. */
const KEPT_FOR_A_MENTION = 30;

export const isTooWide = (candidates: readonly Candidate[]): boolean =>
  candidates.reduce((count, { namesakes }) => count + (namesakes?.length ?? 1), 0) > MOST_CANDIDATES;

/** Each mention's candidates with the best scores, one for each entity. */
export function narrow(candidates: readonly Candidate[], scores: ArrayLike<number>): Candidate[] {
  const best = new Map<Mention, number[]>();
  let cells: number[] = [];
  candidates.forEach(({ mention }, cell) => {
    if (cell === 0 || mention !== candidates[cell - 1].mention)
      best.set(mention, (cells = best.get(mention) ?? []));
    // Nearly all fail this one comparison, which makes it far quicker than a sort.
    if (cells.length === KEPT_FOR_A_MENTION && scores[cell] <= scores[cells[cells.length - 1]]) return;
    cells.splice(cells.findLastIndex((other) => scores[other] >= scores[cell]) + 1, 0, cell);
    if (cells.length > KEPT_FOR_A_MENTION) cells.pop();
  });
  return [...best.values()].flatMap((kept) =>
    spread(kept.map((cell) => candidates[cell])).slice(0, KEPT_FOR_A_MENTION),
  );
}
