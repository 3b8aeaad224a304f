import { InputError } from '@kbqa/kb-index';
import { readDate } from './dates.js';
import type { Row } from './delimited-rows.js';
import { readNumber } from './numbers.js';
import { checkTableSize, cleanCell, type RawTable } from './table.js';
import { isUnit } from './units.js';

const SAMPLE_ROWS = 60;
const TOTALS = /^((grand|sub) ?)?(totals?|sum):?$/i;

const filledCells = (cells: string[]) => cells.filter((cell) => cell !== '');
const widthOf = (cells: string[]) => cells.findLastIndex((cell) => cell !== '') + 1;

export const isNumberOrDate = (cell: string): boolean =>
  [
    readNumber(cell, '.'),
    readNumber(cell, ','),
    readDate(cell, 'day-first'),
    readDate(cell, 'month-first'),
  ].some((read) => read !== undefined);

/** Years and dates head the columns of wide tables, but other numbers head nothing. */
const isMeasurement = (cell: string) => !/^(1[89]|20)\d\d$/.test(cell) && readNumber(cell, '.') !== undefined;

/** The header's place among the rows, below any title, export details or row of group names. */
export function findHeader(rows: readonly string[][]): number {
  const sample = rows.slice(0, SAMPLE_ROWS);
  const fills = sample.map((cells) => filledCells(cells).length);
  // The second fullest row, so that one overlong row does not set the standard.
  const sorted = fills.toSorted((one, other) => other - one);
  const full = sorted[1] > 1 ? sorted[1] : sorted[0];
  const isWords = (cells: string[] = []) => cells.length > 0 && !cells.some(isNumberOrDate);
  const at = sample.findIndex((cells, row) => {
    if (fills[row] >= full) return !cells[0].endsWith(':');
    if (fills[row] < 2 || fills[row] * 2 <= full || !isWords(cells) || filledCells(cells)[0].endsWith(':')) {
      // A data frame leaves the name of its index empty.
      return full === 2 && cells.length === 2 && cells[0] === '';
    }
    const next = sample.at(row + 1);
    const nextIsHeader = fills[row + 1] >= full && isWords(next) && !sample.slice(row + 2).some(isWords);
    return !(nextIsHeader && row + 2 < sample.length);
  });
  return Math.max(at, 0);
}

/** Whether a supposed header is really the first row of a table that has none. */
function holdsValues({ cells }: Row, below: Row[]): boolean {
  const others = below.filter((row) => row.cells.some((cell, at) => cell !== cells[at]));
  const recurring = cells.filter((cell, at) => cell !== '' && others.some((row) => row.cells[at] === cell));
  // A table about columns may hold the word "name" below the header "name", but seldom two such words.
  return (
    cells.some(isMeasurement) ||
    recurring.length > 1 ||
    recurring.some((cell) => /^\p{Lu}.*\p{Ll}/u.test(cell) && others[0].cells[0] === cell)
  );
}

/** A row below the header that has units where the rows below it have numbers. */
function holdsUnits([first, ...others]: Row[]): boolean {
  const isBracketed = (cell: string) => /^[([].*[)\]]$/.test(cell);
  const below = (at: number) => filledCells(others.slice(0, 20).map(({ cells }) => cells[at] ?? ''));
  const filled = first.cells.flatMap((cell, at) => (cell === '' || cell === '-' ? [] : [{ cell, at }]));
  return (
    others.length > 0 &&
    filled.some(({ cell }) => isUnit(cell) || isBracketed(cell)) &&
    filled.every(
      ({ cell, at }) =>
        !isNumberOrDate(cell) &&
        (/^units?:?$/i.test(cell) || isBracketed(cell) || below(at).every(isNumberOrDate)),
    )
  );
}

function holdsTotals({ cells }: Row): boolean {
  const [word, ...others] = filledCells(cells).filter((cell) => !isNumberOrDate(cell));
  return word !== undefined && TOTALS.test(word) && others.length === 0;
}

export interface Grid extends Pick<RawTable, 'name' | 'file' | 'storedFractions'> {
  rows: Row[];
}

/** Finds the table in the rows of a file or sheet, and notes the rows that are no part of it. */
export function tableFromGrid(
  { name, file, rows, storedFractions }: Grid,
  headerLine: number | undefined,
  notes: string[],
): RawTable {
  const headerAt = headerLine
    ? rows.findIndex(({ line }) => line === headerLine)
    : findHeader(rows.map(({ cells }) => cells));
  if (headerAt < 0)
    throw new InputError('The mapping puts the header on an empty line.', { file, line: headerLine });
  const header = rows[headerAt];
  if (!headerLine && holdsValues(header, rows.slice(headerAt + 1, SAMPLE_ROWS))) {
    throw new InputError(
      'This row holds values, where the names of the columns should be. Add a header, or set "headerLine" in a mapping.',
      { file, line: header.line },
    );
  }
  if (headerAt > 0)
    notes.push(`${name}: the header is on line ${header.line}; the lines above it are left out.`);

  // Joined exports repeat their header.
  const body = rows
    .slice(headerAt + 1)
    .filter(({ cells }) => header.cells.some((cell, at) => cell !== cells[at]));
  const width = widthOf(header.cells);
  const isFootnote = (row: Row, above: Row) =>
    width > 2 && widthOf(row.cells) === 1 && row.line > above.line + 1 && row.cells[0].includes(' ');
  while (body.length > 1) {
    const [above, last] = body.slice(-2);
    if (!holdsTotals(last) && !isFootnote(last, above)) break;
    notes.push(
      `${name}: line ${last.line} is left out, as ${holdsTotals(last) ? 'a row of totals' : 'a footnote'}.`,
    );
    body.pop();
  }
  const units = body.length > 0 && holdsUnits(body.slice(0, 21)) ? body.shift() : undefined;
  if (units) notes.push(`${name}: line ${units.line} gives the units.`);

  for (const { cells, line } of body) {
    if (cells.length >= width && widthOf(cells) <= header.cells.length) continue;
    const advice =
      cells.length > width ? 'Put quotes around a cell that holds the separator.' : 'Is it cut short?';
    throw new InputError(`The header has ${width} columns, but this row has ${cells.length}. ${advice}`, {
      file,
      line,
    });
  }
  checkTableSize(header.cells.length, body.length, file);

  const taken = new Map<string, number>();
  const columns = header.cells.flatMap((text, at) => {
    const cells = body.map((row) => cleanCell(row.cells[at] ?? ''));
    const isRowNumber = () => at === 0 && cells.every((cell, row) => Number(cell) - row === Number(cells[0]));
    if (text === '' && (cells.every((cell) => cell === undefined) || isRowNumber())) return [];
    const title = text.replace(/\s+/g, ' ').normalize() || `column ${at + 1}`;
    const repeat = (taken.get(title) ?? 0) + 1;
    taken.set(title, repeat);
    const unit = units?.cells[at]?.replace(/^[([]|[)\]]$|^-$|^units?:?$/gi, '') || undefined;
    return [
      { ...(repeat > 1 ? { header: `${title} ${repeat}`, repeats: title } : { header: title }), cells, unit },
    ];
  });
  return { name, file, rowCount: body.length, columns, storedFractions };
}
