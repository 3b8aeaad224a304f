import { HEADER, rowCost, type Piece } from './flatten.js';
import type { Query } from './query.js';

/** How much the model reads at once. */
export interface Window {
  tokens: number;
  rows: number;
  cellTokens: number;
}

/** Cells are trimmed this far before a table is split. */
export const SHORT_CELL = 8;

const allColumns = ({ sheet }: Query): number[] => [...sheet.columns.keys()];

/** Fills a piece, up to the window's limits. */
export class PieceFiller {
  readonly #rows = new Set<number>();
  readonly #shape: Omit<Piece, 'rows'>;
  #tokens: number;

  constructor(
    private readonly query: Query,
    private readonly window: Window,
    cellTokens = Math.min(window.cellTokens, SHORT_CELL),
  ) {
    this.#shape = { columns: allColumns(query), cellTokens };
    this.#tokens = rowCost(query, HEADER, this.#shape);
  }

  /** Adds all the rows, or none if they do not fit. */
  add(rows: readonly number[]): boolean {
    const added = [...new Set(rows)].filter((row) => !this.#rows.has(row));
    if (this.#rows.size + added.length > this.window.rows) return false;
    const tokens = added.reduce((sum, row) => sum + rowCost(this.query, row, this.#shape), this.#tokens);
    if (tokens > this.window.tokens) return false;
    this.#tokens = tokens;
    for (const row of added) this.#rows.add(row);
    return true;
  }

  get piece(): Piece {
    return { ...this.#shape, rows: [...this.#rows].sort((a, b) => a - b) };
  }
}

/** Every row, in as few pieces as hold them, or the reason why that cannot be done. */
export function splitTable(
  query: Query,
  window: Window,
  maxPieces: number,
): { pieces: Piece[] } | { reason: string } {
  const rows = [...query.sheet.table.rows.keys()];
  for (const cellTokens of [window.cellTokens, Math.min(window.cellTokens, 2 * SHORT_CELL)]) {
    const whole = new PieceFiller(query, window, cellTokens);
    if (whole.add(rows)) return { pieces: [whole.piece] };
  }

  const fillers = [new PieceFiller(query, window)];
  for (const row of rows) {
    if (fillers[fillers.length - 1].add([row])) continue;
    const next = new PieceFiller(query, window);
    if (!next.add([row])) {
      return {
        reason:
          `The question, the header and rows[${row}] take more than the ${window.tokens} tokens that are read at once. ` +
          'Shorten the question, or leave out some columns.',
      };
    }
    if (fillers.push(next) > maxPieces) {
      return {
        reason:
          `The answer needs all ${rows.length} rows, and only ${row} fit in ${maxPieces} pieces. ` +
          'Raise maxPieces, or filter the table first.',
      };
    }
  }
  return { pieces: fillers.map(({ piece }) => piece) };
}
