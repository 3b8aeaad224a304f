import { InputError } from '@kbqa/kb-index';

export interface Table {
  header: string[];
  /** A row that is shorter than the header ends in empty cells. */
  rows: string[][];
}

/** A place in `rows`, counted from 0. */
export type Cell = [row: number, column: number];

export const textAt = ({ rows }: Table, [row, column]: Cell): string => rows[row][column] ?? '';

export function checkTable({ header, rows }: Table): void {
  const isText = (line: unknown): boolean =>
    Array.isArray(line) && line.every((cell) => typeof cell === 'string');
  if (!isText(header) || !Array.isArray(rows)) {
    throw new InputError('A table needs a header, which is a list of strings, and a list of rows.');
  }
  rows.forEach((cells, row) => {
    if (!isText(cells))
      throw new InputError(`rows[${row}] is not a list of strings. Give every cell as text.`);
    if (cells.slice(header.length).some((cell) => cell.trim() !== '')) {
      throw new InputError(
        `rows[${row}] has ${cells.length} cells, but the header has ${header.length}. Name every column.`,
      );
    }
  });
}

export function checkCells({ header, rows }: Table, cells: readonly Cell[]): void {
  const outside = cells.find(([row, column]) => !(row in rows && column in header));
  if (outside) {
    throw new InputError(
      `The cell [${outside.join(', ')}] is outside the table of ${rows.length} rows and ${header.length} columns. ` +
        'Count from 0, and leave the header out.',
    );
  }
}
