import { findComparison } from './comparison.js';
import type { Query } from './query.js';
import { relateColumn } from './ranks.js';

/**
 * Token types beyond the paper's seven. They say where the question's words stand in the table, and spread that
 * along rows and columns. TAPAS learns as much from millions of tables; a small model in a short run does not.
 */
export interface Hints {
  /** How much of the cell the question repeats. The header is row -1. */
  cell: (row: number, column: number) => number;
  /** Whether the question names the column, and whether it holds a match or the previous answer. */
  column: (column: number) => [naming: number, content: number];
  /** The row's match, its part in the previous answer, and its standing, relation and fit in the measured column. */
  row: (row: number) => [match: number, history: number, standing: number, relation: number, fit: number];
}

/** How many values each hint takes, in the order above. */
export const HINT_SIZES = [3, 5, 4, 6, 4, 4, 8, 3];

export function findHints(query: Query): Hints {
  const { sheet, matches, relations, previous, previousRows } = query;
  const firstNamed = Math.min(...matches.headers.map(({ place }) => place));
  const columnHints = matches.headers.map(({ overlap, place }, column): [number, number] => {
    const holdsMatch = matches.cells[column].some((cell, row) => cell > 0 && matches.rows[row] === 1);
    return [
      overlap && overlap + (place === firstNamed ? 2 : 0),
      (holdsMatch ? 1 : 0) + (previous[column].size > 0 ? 2 : 0),
    ];
  });

  const matchOf = (row: number): number => {
    const share = matches.rows[row];
    if (share >= 0.5) return share === 1 ? 3 : 2;
    if (matches.rows[row - 1] === 1) return 4;
    if (matches.rows[row + 1] === 1) return 5;
    return share > 0 ? 1 : 0;
  };
  const historyOf = (row: number): number => {
    if (previousRows.size === 0) return 0;
    if (previousRows.size === sheet.table.rows.length) return 3;
    return previousRows.has(row) ? 2 : 1;
  };

  const measured = measuredColumn(query);
  const rivals = previousRows.size > 1 ? [...previousRows] : [...sheet.table.rows.keys()];
  const standings = standingsOf(rivals, sheet.columns[measured]?.ranks ?? []);
  const fits = measured < 0 ? [] : fitsOf(query, measured, standings);

  return {
    cell: (row, column) => (row < 0 ? matches.headers[column].overlap : matches.cells[column][row]),
    column: (column) => columnHints[column],
    row: (row) =>
      row < 0
        ? [0, 0, 0, 0, 0]
        : [
            matchOf(row),
            historyOf(row),
            standings.get(row) ?? 0,
            relations[measured]?.[row] ?? 0,
            fits[row] ?? 0,
          ],
  };
}

/** The ranked column that the question names best and last, or else the previous answer's; -1 if neither. */
function measuredColumn({ sheet, matches: { headers }, previous }: Query): number {
  const ranked = [...sheet.columns.keys()].filter((column) => sheet.columns[column].highestRank > 1);
  const [named] = ranked
    .filter((column) => headers[column].overlap > 0)
    .sort((a, b) => headers[b].overlap - headers[a].overlap || headers[b].place - headers[a].place);
  return named ?? ranked.find((column) => previous[column].size > 0) ?? -1;
}

/** Among some rows, 3 for the highest, 2 for the lowest and 1 for those between. */
function standingsOf(rows: readonly number[], ranks: readonly number[]): Map<number, number> {
  const sorted = rows.filter((row) => ranks[row] > 0).sort((a, b) => ranks[a] - ranks[b]);
  const [lowest, highest] = [ranks[sorted[0]], ranks[sorted[sorted.length - 1]]];
  return new Map(sorted.map((row) => [row, ranks[row] === highest ? 3 : ranks[row] === lowest ? 2 : 1]));
}

/** Where the question compares, 2 for each row that meets the comparison and 1 for each that does not. */
function fitsOf({ question, sheet }: Query, column: number, standings: Map<number, number>): number[] {
  const comparison = findComparison(question);
  if (!comparison) return [];
  const { wantsHigh, bound, inclusive } = comparison;
  const wanted = (wantsHigh ? 2 : 4) + (inclusive ? 1 : 0);
  return relateColumn(sheet.columns[column], bound).map((relation, row) => {
    const meets = bound.length > 0 ? relation & wanted : standings.get(row) === (wantsHigh ? 3 : 2);
    return meets ? 2 : 1;
  });
}
