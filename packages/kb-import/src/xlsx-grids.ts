import { InputError } from '@kbqa/kb-index';
import type { Row } from './delimited-rows.js';
import { readBytes, splitFileName, type FileSource } from './file-source.js';
import type { Grid } from './grid-table.js';
import { StoredFractions } from './numbers.js';

const DEFAULT_SHEET_NAME = /^(sheet|tabelle|feuille?|hoja|foglio|blad|planilha|лист|data) ?\d*$/i;

const COVER_SHEET_NAME = /^(read ?me|about|cover|instructions)$/i;

function cellText(value: unknown): string {
  // A spreadsheet shows 15 digits; the rest is the noise of binary fractions.
  if (typeof value === 'number')
    return String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));
  if (value instanceof Date) {
    if (Number.isNaN(value.getTime())) return '';
    const moment = new Date(Math.round(value.getTime() / 1000) * 1000).toISOString().slice(0, 19);
    // A time of day is stored as a time on day zero.
    return moment.replace(/^1899-12-3[01]T|T00:00:00$/, '');
  }
  return typeof value === 'string' || typeof value === 'boolean' ? String(value).trim() : '';
}

export interface Sheet {
  name: string;
  rows: Row[];
}

/** The sheets of an XLSX workbook that hold anything, with their cells as text. Empty rows are left out. */
export const readSheets = async (source: FileSource): Promise<Sheet[]> => (await readBook(source)).sheets;

async function readBook(source: FileSource): Promise<{ sheets: Sheet[]; storedFractions: StoredFractions }> {
  const { default: readWorkbook } = await import('read-excel-file/universal');
  const chunks: BlobPart[] = [];
  for await (const bytes of readBytes(source)) chunks.push(bytes as Uint8Array<ArrayBuffer>);
  const workbook = await readWorkbook(await new Blob(chunks).arrayBuffer()).catch((cause: unknown) => {
    throw new InputError('This is not a readable XLSX workbook. Save it again as XLSX, with no password.', {
      file: source.name,
      cause,
    });
  });
  const storedFractions = new StoredFractions();
  const textOf = (value: unknown): string => {
    const text = cellText(value);
    if (typeof value === 'number') storedFractions.note(text);
    return text;
  };
  const sheets = workbook
    .map(({ sheet, data }) => ({
      name: sheet,
      rows: data
        .map((values, at) => ({ cells: values.map(textOf), line: at + 1 }))
        .filter(({ cells }) => cells.some(Boolean)),
    }))
    .filter(({ rows }) => rows.length > 0);
  return { sheets, storedFractions };
}

/** The sheets that hold tables. A lone sheet with a default name goes by the file's. */
export async function readXlsxGrids(source: FileSource, notes: string[]): Promise<Grid[]> {
  const { sheets: filled, storedFractions } = await readBook(source);
  const sheets = filled.filter(({ name: sheet, rows }) => {
    const isProse =
      rows.every(({ cells }) => cells.filter(Boolean).length === 1) &&
      rows.some(({ cells }) => cells.join('').split(' ').length > 3);
    const isKept = filled.length === 1 || !(isProse || COVER_SHEET_NAME.test(sheet));
    if (!isKept) notes.push(`${source.name}: the sheet "${sheet}" is left out, as remarks and not a table.`);
    return isKept;
  });
  const isAlone = sheets.length === 1;
  return sheets.map(({ name: sheet, rows }) => ({
    name: isAlone && DEFAULT_SHEET_NAME.test(sheet) ? splitFileName(source.name).stem : sheet,
    file: isAlone ? source.name : `${source.name} [${sheet}]`,
    rows,
    storedFractions,
  }));
}
