import { InputError, labelOf } from '@kbqa/kb-index';
import type { StoredFractions } from './numbers.js';

/** A value, several values, or an unknown one. */
export type Cell = string | string[] | undefined;

export interface RawColumn {
  header: string;
  /** Where a header recurs, and this one has a number added: the header as it was written. */
  repeats?: string;
  cells: Cell[];
  /** From a row of units below the header. */
  unit?: string;
  /** For nested JSON records: the table whose row numbers the cells hold. */
  nested?: RawTable;
}

/** Rows and columns as a file holds them, before anything is inferred. */
export interface RawTable {
  name: string;
  file: string;
  rowCount: number;
  columns: RawColumn[];
  storedFractions?: StoredFractions;
}

const MAX_COLUMNS = 10_000;
const MAX_CELLS = 50_000_000;

export function checkTableSize(columns: number, rows: number, file: string): void {
  if (columns > MAX_COLUMNS || columns * rows > MAX_CELLS) {
    throw new InputError(
      'A table holds up to 10,000 columns and 50 million cells. Save this one as triples.',
      {
        file,
      },
    );
  }
}

export const valuesOf = (cell: Cell): string[] => (typeof cell === 'string' ? [cell] : (cell ?? []));

export function knownValues(cells: readonly Cell[]): string[] {
  const known: string[] = [];
  for (const cell of cells) {
    if (typeof cell === 'string') known.push(cell);
    else cell?.forEach((value) => known.push(value));
  }
  return known;
}

/** "NA", "None" and "Null" are not here, since each is also a name. */
const UNKNOWN =
  /^(|NULL|null|\(null\)|\\N|[Nn]\/[Aa]|NaN|<NA>|#(N\/A|DIV\/0!|VALUE!|REF!|NAME\?|NUM!|NULL!))$/;
// eslint-disable-next-line no-control-regex -- these are what it removes
const CONTROL_CODES = /\x1b\[[\d;]*m|[\0-\x08\x0e-\x1f\u200b\ufeff]/g;

/** A cell's text without what exports leave in it, or nothing where it marks an unknown value. */
export function cleanCell(text: string): string | undefined {
  const clean = /[^ -~]/.test(text) ? text.replace(CONTROL_CODES, '').normalize().trim() : text.trim();
  return UNKNOWN.test(clean) ? undefined : clean;
}

/** A name as plain lower-case words. Unlike in an id, a colon here is no prefix. */
export const plainWords = (name: string): string =>
  labelOf(name.replace(/[:/]/g, ' ').replace(/(?<=\p{Ll})IDs\b/u, ' ids'));
