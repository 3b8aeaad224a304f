import type { Piece } from './flatten.js';
import { PieceFiller, type Window } from './pieces.js';
import type { Query } from './query.js';

/** One piece of a large table, which is enough for some look-ups. */
export interface Excerpt {
  piece: Piece;
  /** Whether a look-up that selects just these rows has no reason to want any that were left out. */
  settles: (selected: readonly number[]) => boolean;
}

/**
 * Keeps the rows that the question matches best, and those of the previous answer. Then come each column's extremes,
 * with a runner-up: "the dearest" selects the one, and "those over 100" both. A few rows that nothing points to serve
 * as controls, since a model that selects one of them wants the whole table. Undefined if all these do not fit.
 */
export function relevantRows(query: Query, window: Window): Excerpt | undefined {
  const { sheet, matches, previousRows } = query;
  const all = [...sheet.table.rows.keys()];
  const followsUp = previousRows.size < all.length;
  const focus = new Set(
    all.filter((row) => matches.rows[row] >= 0.5 || (followsUp && previousRows.has(row))),
  );
  const others = all.filter((row) => !focus.has(row));
  const controls = [0, 0.5, 1].flatMap((share) => others[Math.floor(share * (others.length - 1))] ?? []);
  const filler = new PieceFiller(query, window);
  if (!filler.add([...focus, ...controls])) return undefined;

  const isNeeded = (column: number): boolean => focus.size === 0 || matches.headers[column].overlap > 0;
  const ranked = [...sheet.columns.keys()].filter((column) => sheet.columns[column].highestRank > 1);
  const extremes: Set<number>[] = [];
  for (const column of ranked.sort((a, b) => Number(isNeeded(b)) - Number(isNeeded(a)))) {
    const { ranks, highestRank } = sheet.columns[column];
    for (const [extreme, next] of [
      [highestRank, highestRank - 1],
      [1, 2],
    ]) {
      const rows = all.filter((row) => ranks[row] === extreme);
      if (filler.add([...rows, ranks.indexOf(next)])) extremes.push(new Set(rows));
      // With no row of this extreme, a comparison that only they satisfy would go unnoticed.
      else if (!filler.add([rows[0]]) && isNeeded(column)) return undefined;
    }
  }
  filler.add(others.filter((row) => focus.has(row - 1) || focus.has(row + 1)));

  // Where the question points to rows, an extreme of the whole table may be no more than the nearest miss.
  const complete = focus.size > 0 ? [focus] : extremes;
  return {
    piece: filler.piece,
    settles: (selected) =>
      selected.length > 0 && complete.some((rows) => selected.every((row) => rows.has(row))),
  };
}
