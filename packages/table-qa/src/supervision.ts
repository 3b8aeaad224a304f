import { readAmount } from './aggregation.js';
import type { Query } from './query.js';
import { textAt, type Cell } from './table.js';

/** What an answer says about how it came about. With both, the model decides which holds. */
export interface Supervision {
  /** The cells that are the answer, if it stands in the table. */
  cells: Cell[];
  /** The answer, if it is one number. */
  scalar?: number;
}

const comparable = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}|["“”]|(?<=\d),(?=\d{3})/gu, '')
    .replace(/\s+/g, ' ')
    .trim();

export function supervise(query: Query, answers: readonly string[]): Supervision {
  const isScalar = answers.length === 1 && /^\P{L}*\d/u.test(answers[0]);
  return { cells: findCells(query, answers), scalar: isScalar ? readAmount(answers[0])?.value : undefined };
}

/** Cells of one column that spell all the answers. Where there is a choice, it goes by the question's matches. */
function findCells({ sheet: { table }, matches, previousRows }: Query, answers: readonly string[]): Cell[] {
  const fitOf = (row: number): number => matches.rows[row] + (previousRows.has(row) ? 1 : 0);
  let best = { fit: -1, cells: [] as Cell[] };
  for (const column of table.header.keys()) {
    const rowsOf = new Map(answers.map((answer) => [comparable(answer), [] as number[]]));
    for (const row of table.rows.keys()) rowsOf.get(comparable(textAt(table, [row, column])))?.push(row);
    if ([...rowsOf.values()].some((rows) => rows.length === 0)) continue;

    const rows = [...rowsOf.values()].flatMap((holders) => {
      const top = holders.reduce((most, row) => Math.max(most, fitOf(row)), 0);
      return holders.filter((row) => fitOf(row) === top);
    });
    const fit =
      rows.reduce((sum, row) => sum + fitOf(row), 0) / rows.length + matches.headers[column].overlap / 4;
    if (fit > best.fit) best = { fit, cells: rows.sort((a, b) => a - b).map((row) => [row, column]) };
  }
  return best.cells;
}
