import type { Random } from '@kbqa/training';
import type { Piece } from './flatten.js';
import { findHints } from './hints.js';
import type { Query } from './query.js';
import type { Cell } from './table.js';

export interface SampleSize {
  rows: number;
  columns: number;
  cellTokens: number;
}

/**
 * A small piece on which to learn a look-up. Rows are drawn in turn from each kind (selected or not, matched or
 * not, and so on), so that the near misses are among them. A row's weight is the number of rows that it stands for,
 * which keeps the share of selected rows that of the whole table.
 */
export function samplePiece(
  query: Query,
  answer: readonly Cell[],
  size: SampleSize,
  random: Random,
): { piece: Piece; weights: Map<number, number> } {
  const hints = findHints(query);
  const selected = new Set(answer.map(([row]) => row));
  const kinds = new Map<string, number[]>();
  const shuffled = random.shuffle([...query.sheet.table.rows.keys()]);
  for (const row of shuffled) {
    const kind = [selected.has(row), ...hints.row(row)].join();
    if (!kinds.get(kind)?.push(row)) kinds.set(kind, [row]);
  }
  const turns = [...kinds.values()].flatMap((rows) => rows.map((row, turn) => ({ row, turn, kind: rows })));
  // Both an answer and a miss come first, if the table has both.
  const leaders = [true, false].map((wanted) => shuffled.find((row) => selected.has(row) === wanted));
  const order = ({ row, turn }: { row: number; turn: number }): number => (leaders.includes(row) ? -1 : turn);
  const drawn = turns.sort((a, b) => order(a) - order(b)).slice(0, size.rows);

  const weights = new Map<number, number>();
  for (const wanted of [true, false]) {
    const side = drawn.filter(({ row }) => selected.has(row) === wanted);
    const shares = side.map(({ kind }) => kind.length / side.filter((other) => other.kind === kind).length);
    // The kinds that had no turn are spread over those that had.
    const scale =
      (wanted ? selected.size : shuffled.length - selected.size) / shares.reduce((a, b) => a + b, 0);
    side.forEach(({ row }, place) => weights.set(row, shares[place] * scale));
  }

  const answered = new Set(answer.map(([, column]) => column));
  const need = (column: number): number =>
    answered.has(column) ? 2 : hints.column(column).some(Boolean) ? 1 : 0;
  const columns = random.shuffle([...query.sheet.columns.keys()]).sort((a, b) => need(b) - need(a));
  const inOrder = (places: number[]): number[] => places.sort((a, b) => a - b);
  return {
    piece: {
      rows: inOrder([...weights.keys()]),
      columns: inOrder(columns.slice(0, size.columns)),
      cellTokens: size.cellTokens,
    },
    weights,
  };
}
