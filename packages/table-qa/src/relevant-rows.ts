import type { Piece } from './flatten.js';
import { PieceFiller, type Window } from './pieces.js';
import type { Query } from './query.js';

/** One piece of a large table, which is enough for some look-ups. */
export interface Excerpt {
  piece: Piece;
  /** Whether a look-up that selects just these rows has no reason to want any that were left out. */
  settles: (selected: readonly number[]) => boolean;
}

/** Rows that nothing points to. A model that selects one of them wants the whole table. */
const CONTROLS = 3;

/**
 * Keeps the rows that the question matches best, or else those of the previous answer. Then come each column's
 * extremes, with a runner-up: "the dearest" selects the one, and "those over 100" both. Undefined if the rows that
 * the question points to are too many.
 */
export function relevantRows(query: Query, window: Window): Excerpt | undefined {
  const { sheet, matches, previousRows } = query;
  const all = [...sheet.table.rows.keys()];
  const matched = all.filter((row) => matches.rows[row] >= 0.5);
  const followsUp = previousRows.size > 0 && previousRows.size < all.length;
  const focus = [...matched, ...(followsUp ? previousRows : [])];

  const others = all.filter((row) => matches.rows[row] < 0.5 && !(followsUp && previousRows.has(row)));
  const controls = Array.from(
    { length: Math.min(CONTROLS, others.length) },
    (_, place) => others[Math.floor(((place + 0.5) * others.length) / CONTROLS)],
  );
  const filler = new PieceFiller(query, window);
  if (!filler.add([...focus, ...controls])) return undefined;

  const groups = [new Set(focus)];
  for (const { ranks, highestRank } of sheet.columns.filter(({ highestRank }) => highestRank > 1)) {
    for (const [extreme, next] of [
      [highestRank, highestRank - 1],
      [1, 2],
    ]) {
      const rows = all.filter((row) => ranks[row] === extreme);
      // Without a column's extremes, a comparison that only they satisfy would go unnoticed.
      if (filler.add([...rows, ranks.indexOf(next)])) groups.push(new Set(rows));
      else if (!filler.add([rows[0]])) return undefined;
    }
  }
  // Where the question points to rows, an extreme of the whole table may be no more than the nearest miss.
  const complete = focus.length > 0 ? groups.slice(0, 1) : groups;
  return {
    piece: filler.piece,
    settles: (selected) =>
      selected.length > 0 && complete.some((group) => selected.every((row) => group.has(row))),
  };
}
