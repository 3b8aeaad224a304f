import { findHints, type Hints } from './hints.js';
import type { Query } from './query.js';
import { textAt } from './table.js';

/** The part of a table that is read at once, under its header. Rows and columns are in the table's order. */
export interface Piece {
  rows: number[];
  columns: number[];
  /** Longer cells are trimmed to this. */
  cellTokens: number;
}

/** What a model's embeddings can tell apart. */
export interface Layout {
  start: number;
  separator: number;
  /** The sizes of the seven token types, and of the hints if the model has them. */
  typeSizes: number[];
  /** Row ids stay below this. */
  rowLimit: number;
  resetPositions: boolean;
}

export interface FlatPiece {
  piece: Piece;
  ids: number[];
  positions: number[];
  /** For each token: segment, column, row, previous answer, rank, inverse rank, relation, and any hints. */
  types: number[][];
  /** How many tokens the question takes, and then each cell, the header's first. */
  lengths: number[];
}

/** Segment, column, row, previous answer, rank, inverse rank and relation, as published. */
export const TYPE_SIZES = [3, 256, 256, 2, 256, 256, 10];

export const HEADER = -1;

/** A header names a whole column, so it keeps this many tokens even where cells keep fewer. */
const HEADER_TOKENS = 8;

function cellIds({ sheet }: Query, row: number, column: number, cellTokens: number): number[] {
  return row === HEADER
    ? sheet.tokensOf(sheet.table.header[column]).slice(0, Math.max(cellTokens, HEADER_TOKENS))
    : sheet.tokensOf(textAt(sheet.table, [row, column])).slice(0, cellTokens);
}

/** The tokens that a row takes. The header's include the question. */
export function rowCost(query: Query, row: number, { columns, cellTokens }: Omit<Piece, 'rows'>): number {
  const question = row === HEADER ? query.sheet.tokensOf(query.question).length + 2 : 0;
  return columns.reduce((sum, column) => sum + cellIds(query, row, column, cellTokens).length, question);
}

/** "[CLS] question [SEP] header rows" for each piece. */
export function flatten(query: Query, pieces: readonly Piece[], layout: Layout): FlatPiece[] {
  const hints = layout.typeSizes.length > TYPE_SIZES.length ? findHints(query) : undefined;
  return pieces.map((piece) => flattenPiece(query, piece, layout, hints));
}

function flattenPiece(query: Query, piece: Piece, layout: Layout, hints?: Hints): FlatPiece {
  const flat: FlatPiece = { piece, ids: [], positions: [], types: [], lengths: [] };
  const add = (ids: readonly number[], types: readonly number[]): void => {
    const bounded = layout.typeSizes.map((size, type) => Math.min(types[type] ?? 0, size - 1));
    ids.forEach((id, place) => {
      flat.positions.push(layout.resetPositions ? place : flat.ids.length);
      flat.ids.push(id);
      flat.types.push(bounded);
    });
    flat.lengths.push(ids.length);
  };

  add([layout.start, ...query.sheet.tokensOf(query.question), layout.separator], []);
  // The rows of a long table are numbered afresh, but only its first row is ever number 1.
  const keepsNumbers = query.sheet.table.rows.length < layout.rowLimit;
  const rowIds = piece.rows.map((row, place) => (keepsNumbers ? row : place + Math.sign(piece.rows[0])) + 1);
  [HEADER, ...piece.rows].forEach((row, line) => {
    for (const column of piece.columns) {
      const { ranks, highestRank } = query.sheet.columns[column];
      const rank = ranks[row] ?? 0;
      add(cellIds(query, row, column, piece.cellTokens), [
        1,
        column + 1,
        rowIds[line - 1] ?? 0,
        query.previous[column].has(row) ? 1 : 0,
        rank,
        rank && highestRank + 1 - rank,
        query.relations[column][row] ?? 0,
        ...(hints ? [hints.cell(row, column), ...hints.column(column), ...hints.row(row)] : []),
      ]);
    }
  });
  return flat;
}
