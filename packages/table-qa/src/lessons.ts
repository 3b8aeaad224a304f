import type { Random } from '@kbqa/training';
import { HEADER, rowCost, type Piece } from './flatten.js';
import type { Target } from './losses.js';
import { SHORT_CELL, splitTable, type Window } from './pieces.js';
import type { Query } from './query.js';
import { samplePiece, type SampleSize } from './sample-piece.js';
import type { Supervision } from './supervision.js';

/** What is read for one step on an example, and what should come of it. */
export type Lesson = (random: Random) => { query: Query; pieces: Piece[]; target: Target };

export interface LessonLimits {
  window: Window;
  sampleRows: number;
  sampleColumns: number;
  maxPieces: number;
}

/** The largest sample that fits the window, whichever rows are drawn. */
export function sampleSizeOf(
  query: Query,
  { window, sampleRows, sampleColumns }: Omit<LessonLimits, 'maxPieces'>,
): SampleSize {
  const cellTokens = Math.min(window.cellTokens, 2 * SHORT_CELL);
  const shape = { columns: [...query.sheet.columns.keys()], cellTokens };
  const longest = query.sheet.table.rows.reduce(
    (most, _, row) => Math.max(most, rowCost(query, row, shape)),
    1,
  );
  const room = Math.floor((window.tokens - rowCost(query, HEADER, shape)) / longest);
  return { rows: Math.min(sampleRows, window.rows, room), columns: sampleColumns, cellTokens };
}

/** A look-up is learned on a fresh sample of rows each time. A number that may be computed needs them all. */
export function planLesson(
  query: Query,
  { cells, scalar }: Supervision,
  limits: LessonLimits,
): Lesson | { reason: string } {
  const { sheet } = query;
  if (scalar !== undefined) {
    const whole = splitTable(query, limits.window, limits.maxPieces);
    if ('pieces' in whole) return () => ({ query, pieces: whole.pieces, target: { sheet, cells, scalar } });
    // A count can equal some cell by chance, but seldom one in the very row that the question names.
    if (!cells.some(([row]) => query.matches.rows[row] === 1)) return whole;
  }
  if (cells.length === 0) return { reason: 'No column holds the answer, and it cannot be computed.' };
  const size = sampleSizeOf(query, limits);
  if (size.rows < 1) return { reason: `A row does not fit in ${limits.window.tokens} tokens.` };
  return (random) => {
    const { piece, weights } = samplePiece(query, cells, size, random);
    return { query, pieces: [piece], target: { sheet, cells, weights } };
  };
}
