import { XSD } from '@kbqa/kb-index';
import { provenOrder, readDate, type DateOrder } from './dates.js';
import { provenMark, readNumber, splitQuantity, type DecimalMark } from './numbers.js';
import { knownValues, type Cell } from './table.js';

/** A code is text in which digits are no quantity, such as a postcode. */
export type ColumnKind = 'text' | 'code' | 'number' | 'date' | 'boolean';

export interface ColumnValues {
  kind: ColumnKind;
  /** With numbers, dates and booleans in their standard spelling. */
  cells: Cell[];
  /** A unit that stood beside every number. */
  unit?: string;
  /** Why the cells were kept as written. */
  doubt?: string;
}

/** How a table spells its values: as the mapping says, or else as its other columns prove. */
export interface Spelling {
  decimal?: DecimalMark;
  dateOrder?: DateOrder;
}

const CODE_LABEL =
  /\b(zip|zipcode|postcode|postal|phone|telephone|tel|mobile|fax|isbn|ean|upc|sku|code|version|hex)\b/;
/** Databases store these as 0 and 1. */
const FLAG_LABEL = /^(is|has|can) |^(active|available|in stock|\w{4,}ed)$| flag$/;
/** Unknown values among numbers or dates, though they might be names among text. */
const PLACEHOLDER = /^(na|nan|nat|none|null|nil|unknown|tb[acd]|[-–—?.]+)$/i;
const DATE_LABEL =
  /\b(date|dob|birthday|born|made|due|deadline|created|updated|modified|hired|joined)\b| (at|on)$/;
const IP_ADDRESS = /^((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(\.(?!$)|$)){4}$/;
const SERIAL_DATE = /^[2-5]\d{4}(\.\d+)?$/;

const mapCells = (cells: Cell[], read: (text: string) => string | undefined): Cell[] =>
  cells.map((cell) => (typeof cell === 'string' ? read(cell) : cell?.flatMap((text) => read(text) ?? [])));

/** Reads the cells if over half of the values can be read. The others stay as they are written. */
function readMost(cells: Cell[], values: string[], read: (text: string) => string | undefined) {
  let failures = 0;
  for (const value of values)
    if (read(value) === undefined && ++failures * 2 >= values.length) return undefined;
  return mapCells(cells, (text) => (PLACEHOLDER.test(text) ? undefined : (read(text) ?? text)));
}

/** Data frames write whole numbers as 12.0 once a column has a gap. */
function dropPointZero(cells: Cell[], values: string[]): Cell[] {
  const isPadded =
    values.some((text) => text.endsWith('.0')) && values.every((text) => /^-?\d+(\.0)?$/.test(text));
  return isPadded ? mapCells(cells, (text) => text.replace(/\.0$/, '')) : cells;
}

function readNumbers(
  cells: Cell[],
  values: string[],
  given: Spelling,
  table: Spelling,
): ColumnValues | undefined {
  const units = new Set(values.map((text) => splitQuantity(text).unit).filter(Boolean));
  const [unit] = units.size === 1 ? units : [];
  const amountOf = (text: string) => (unit ? splitQuantity(text).amount : text);
  const mark = given.decimal ?? provenMark(values.map(amountOf)) ?? table.decimal;
  const numbers = readMost(cells, values, (text) =>
    readNumber(amountOf(text), mark ?? '.')?.replace(/\.0$/, ''),
  );
  if (!numbers) return undefined;
  const unclear = mark ? undefined : values.find((text) => /^[+-]?\d{1,3},\d{3}$/.test(amountOf(text)));
  if (unclear) {
    return {
      kind: 'code',
      cells,
      doubt: 'its commas may mark thousands or decimals; set "decimal" in a mapping',
    };
  }
  return { kind: 'number', cells: numbers, unit };
}

function readDates(
  cells: Cell[],
  values: string[],
  label: string,
  order?: DateOrder,
): ColumnValues | undefined {
  const dates = readMost(cells, values, (text) => readDate(text, order));
  if (!dates) {
    const isUnclear =
      !order && values.every((text) => readDate(text, 'day-first') ?? readDate(text, 'month-first'));
    const doubt = 'its dates may put the day or the month first; set "dateOrder" in a mapping';
    return isUnclear ? { kind: 'code', cells, doubt } : undefined;
  }
  // Databases pad a date to midnight, and a year to its first day.
  const days = knownValues(dates).every((text) => !/T\d\d:/.test(text) || /T00:00:00Z?$/.test(text))
    ? mapCells(dates, (text) => text.replace(/T00:00:00Z?$/, ''))
    : dates;
  const areYears = /\byear\b/.test(label) && knownValues(days).every((text) => /^\d{4}-01-01$/.test(text));
  return { kind: 'date', cells: areYears ? mapCells(days, (text) => text.slice(0, 4)) : days };
}

function areCodes(values: string[], label: string): boolean {
  const hasLeadingZeros = values.some((text) => /^0\d+$/.test(text));
  const isHexadecimal = /\bids?$/.test(label) && values.some((text) => /\de\d/i.test(text));
  const areDiallingCodes = values.every((text) => /^\+[\d ]+$/.test(text));
  const areAddresses = values.every((text) => IP_ADDRESS.test(text));
  return CODE_LABEL.test(label) || areDiallingCodes || areAddresses || hasLeadingZeros || isHexadecimal;
}

const realValues = (cells: Cell[]): string[] => knownValues(cells).filter((text) => !PLACEHOLDER.test(text));

/** Only a column of numbers proves a decimal mark: a version or a list such as "3,4" does not. */
function markOfNumbers(values: string[], label: string): DecimalMark | undefined {
  if (areCodes(values, label)) return undefined;
  const amounts = values.map((text) => splitQuantity(text).amount);
  const mark = provenMark(amounts);
  return mark && amounts.filter((amount) => readNumber(amount, mark)).length * 2 > amounts.length
    ? mark
    : undefined;
}

/** What the columns of a table prove about its spelling, to settle the columns that prove nothing. */
export function provenSpelling(columns: readonly { cells: Cell[]; label: string }[]): Spelling {
  const agreed = <T>(proofs: (T | undefined)[]) => {
    const distinct = new Set(proofs.filter(Boolean));
    return distinct.size === 1 ? [...distinct][0] : undefined;
  };
  const samples = columns.map(({ cells, label }) => ({ label, values: realValues(cells.slice(0, 1000)) }));
  return {
    decimal: agreed(samples.map(({ values, label }) => markOfNumbers(values, label))),
    dateOrder: agreed(samples.map(({ values }) => provenOrder(values))),
  };
}

/** Finds what kind of values a column holds. */
export function readColumn(cells: Cell[], label: string, given: Spelling, table: Spelling): ColumnValues {
  const values = realValues(cells);
  if (values.length === 0) return { kind: 'text', cells };
  if (values.every((text) => /^(true|false)$/i.test(text))) {
    return { kind: 'boolean', cells: readMost(cells, values, (text) => text.toLowerCase()) ?? cells };
  }
  if (FLAG_LABEL.test(label) && values.every((text) => text === '0' || text === '1')) {
    return { kind: 'boolean', cells: readMost(cells, values, (text) => String(text === '1')) ?? cells };
  }
  if (!values.some((text) => /\d/.test(text))) return { kind: 'text', cells };
  if (areCodes(values, label)) {
    return { kind: 'code', cells: label.includes('version') ? cells : dropPointZero(cells, values) };
  }
  if (DATE_LABEL.test(label) && values.every((text) => SERIAL_DATE.test(text))) {
    return {
      kind: 'code',
      cells,
      doubt: 'it seems to hold spreadsheet day numbers; format it as dates and save it again',
    };
  }
  return (
    readDates(cells, values, label, given.dateOrder ?? provenOrder(values) ?? table.dateOrder) ??
    readNumbers(cells, values, given, table) ?? { kind: 'text', cells }
  );
}

const DATATYPES: Partial<Record<ColumnKind, [RegExp, string][]>> = {
  boolean: [[/^/, `${XSD}boolean`]],
  number: [
    [/^-?\d+$/, `${XSD}integer`],
    [/^-?\d+\.\d+$/, `${XSD}decimal`],
    [/^-?[\d.]+e[+-]\d+$/, `${XSD}double`],
  ],
  date: [
    [/^\d{4}-\d\d-\d\d$/, `${XSD}date`],
    [/^\d{4}-\d\d-\d\dT/, `${XSD}dateTime`],
    [/^\d{4}$/, `${XSD}gYear`],
  ],
};

export const datatypeOf = (kind: ColumnKind, text: string): string | undefined =>
  DATATYPES[kind]?.find(([pattern]) => pattern.test(text))?.[1];
