import { findMatches, type Matches } from './matches.js';
import { findQuantities } from './quantities.js';
import { relateColumn } from './ranks.js';
import type { Sheet } from './sheet.js';
import { checkCells, type Cell } from './table.js';

/** A question, set against every row of a table. */
export interface Query {
  question: string;
  sheet: Sheet;
  matches: Matches;
  /** By column, then by row. */
  relations: number[][];
  /** For each column, its rows that the previous answer holds. */
  previous: Set<number>[];
  previousRows: Set<number>;
}

export function prepareQuery(question: string, sheet: Sheet, previousCells: readonly Cell[] = []): Query {
  checkCells(sheet.table, previousCells);
  const previous = sheet.columns.map(() => new Set<number>());
  for (const [row, column] of previousCells) previous[column].add(row);
  const asked = findQuantities(question);
  return {
    question,
    sheet,
    matches: findMatches(question, sheet),
    relations: sheet.columns.map((column) => relateColumn(column, asked)),
    previous,
    previousRows: new Set(previousCells.map(([row]) => row)),
  };
}
