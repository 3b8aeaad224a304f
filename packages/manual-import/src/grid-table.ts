import { listMarker } from './list-marker.js';
import { addLinks, type Part } from './part.js';

/** A merged cell is the same object in each place that it covers. */
export interface Cell {
  text: string;
  /** Whether it is marked or set as a header, as in bold. */
  header: boolean;
  links?: string[];
}

export type Grid = (Cell | undefined)[][];

const COLUMN_NAME =
  /^(?:description|function|meaning|value|action|solution|cause|remedy|details?|definition|purpose|quantity|qty|notes?|specifications?|result|effect|status|setting)s?\.?$/i;

const textsOf = (row: Grid[number]): string[] => row.map((cell) => cell?.text ?? '');
const filled = (row: Grid[number]): Cell[] => row.filter((cell): cell is Cell => Boolean(cell?.text));
const isMarked = (row: Grid[number]): boolean => filled(row).every((cell) => cell.header);

/** Drops empty rows, and columns that are empty or only repeat merged cells. */
function trim(grid: Grid): Grid {
  const rows = grid.filter((row) => filled(row).length > 0);
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const columns = Array.from({ length: width }, (_, column) => column).filter((column) =>
    rows.some((row) => row[column]?.text && row[column] !== row[column - 1]),
  );
  return rows.map((row) => columns.map((column) => row[column]));
}

function countHeaderRows(rows: Grid): number {
  // Rows that divide a merged cell beside an empty corner are all header, whatever their type.
  const corner = rows.findIndex((row) => row[0]?.text);
  const isMerged = (row: Grid[number]) => new Set(filled(row)).size < filled(row).length;
  if (corner > 1 && rows.slice(0, corner - 1).every(isMerged)) return corner;
  const marked = rows.findIndex((row) => !isMarked(row));
  // A second row belongs to the header only if it divides a merged cell, and is no band across the table.
  if (marked > 1 && new Set(rows[0]).size < rows[0].length && new Set(rows[1]).size > 1) return 2;
  if (marked > 0) return 1;
  const names = textsOf(rows[0]).slice(1);
  if (names.some((name) => COLUMN_NAME.test(name))) return 1;
  // Words above a column of figures, or of yes and no, are its name.
  const isValue = (text: string) => /^\W?\d|^(?:yes|no)$/i.test(text);
  const namesValues = (name: string, at: number) =>
    name &&
    !/\d/.test(name) &&
    !isValue(name) &&
    rows.slice(1).every((row) => isValue(row[at + 1]?.text ?? ''));
  if (rows.length > 2 && names.some(namesValues)) return 1;
  const isName = (name: string) => name.length <= 30 && /^\p{L}[^\d]*$/u.test(name);
  return names.length > 1 && names.every(isName) && (marked < 0 || !rows[0][0]?.header) ? 1 : 0;
}

/** A table whose first column is "Step" is a procedure. */
function asSteps(header: string[], rows: string[][]): string[] | undefined {
  const numberOf = (text: string) => listMarker(text)?.number ?? Number(text);
  const named = /^steps?\b/i.test(header[0]) || /^step\b/i.test(rows[0][0]);
  const counted = rows.every((row, at) => numberOf(row[0]) === at + 1 && !listMarker(row[0])?.rest);
  return header.length === 2 && named && counted ? rows.map((row) => row[1]) : undefined;
}

/** Reads a grid of cells as a table. One that has a single row or column gives paragraphs. */
export function gridParts(grid: Grid, { caption, page }: { caption?: string; page?: number } = {}): Part[] {
  const body = trim(grid);
  const place: { page?: number; links?: string[] } = { page };
  const cells = new Set(body.flatMap(filled));
  if (body.length < 2 || body[0].length < 2) {
    const texts: Pick<Cell, 'text' | 'links'>[] = caption ? [{ text: caption }, ...cells] : [...cells];
    return texts.map(({ text, links }) => ({ kind: 'paragraph', text, page, links }));
  }
  for (const cell of cells) addLinks(place, cell.links);
  if (body.length > 2 && new Set(body[0]).size === 1) {
    caption = [caption, body.shift()![0]!.text].filter(Boolean).join(' ');
  }
  const headerRows = body.splice(0, countHeaderRows(body)).map(textsOf);
  const header = body[0].map((_, column) =>
    [...new Set(headerRows.map((row) => row[column]))].join(' ').replaceAll('\n', ' ').trim(),
  );
  const rows = body.map(textsOf);
  const items = asSteps(header, rows);
  if (!items) return [{ kind: 'table', caption, header, rows, ...place }];
  const steps: Part = { kind: 'list', ordered: true, start: 1, items, ...place };
  return caption ? [{ kind: 'paragraph', text: caption, page }, steps] : [steps];
}
