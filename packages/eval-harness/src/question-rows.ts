import { readRows, type FileSource, type Row } from '@kbqa/kb-import';
import { InputError } from '@kbqa/kb-index';
import { findHeader, widthOf, type QuestionFormat } from './columns.js';

/** Enough lines that all of them having a separator is no accident. */
const TELLING_LINES = 5;

const shareWhere = (rows: Row[], test: (row: Row) => boolean): number =>
  rows.filter(test).length / rows.length;

/**
 * Splits a file into cells. Questions hold commas and quotes of their own, so a separator other than the tab counts
 * only where it gives a table of questions. Anything else is a plain list, with one cell in each row.
 */
export async function readQuestionRows(source: FileSource, format: QuestionFormat): Promise<Row[]> {
  const lines = await splitAt('\t', source);
  if (lines.length === 0) return lines;
  if (/^[[{]\s*(["{[]|$)/.test(lines[0].cells[0])) {
    throw new InputError(`This is JSON. Save it as TSV or CSV. ${format.help}`, {
      file: source.name,
      line: lines[0].line,
    });
  }
  const tabbed = shareWhere(lines, (row) => widthOf(row) > 1);
  if (tabbed > 0.5) return (await rejoinCells(lines, source)) ?? lines.map(withoutSpreadsheetQuotes);

  const inUse = [';', ',', '|'].filter((separator) =>
    lines.some(({ cells }) => cells[0].includes(separator)),
  );
  const tables: { rows: Row[]; fit: number }[] = [];
  let failure: unknown;
  for (const separator of inUse) {
    try {
      const rows = await splitAt(separator, source);
      tables.push({ rows, fit: fitOf(rows, separator, source.name, format) });
    } catch (error) {
      // In a plain list, a quote that is never closed is only text.
      if (fitOf(splitBluntly(lines, separator), separator, source.name, format) > 0.5) failure ??= error;
    }
  }
  // Between equals, the right separator is the one that makes sense of the quotes.
  const quotesLeft = (rows: Row[]): number =>
    rows
      .flatMap(({ cells }) => cells)
      .join('')
      .split('"').length;
  const best = tables.sort((a, b) => b.fit - a.fit || quotesLeft(a.rows) - quotesLeft(b.rows)).at(0);
  if (best && best.fit > 0.5) return best.rows;
  if (failure instanceof Error) throw failure;
  if (tabbed === 0) checkIsList(lines, source.name, format);
  return lines.map(withoutSpreadsheetQuotes);
}

async function splitAt(separator: string, source: FileSource, headerless = true): Promise<Row[]> {
  const batches: Row[][] = [];
  for await (const batch of readRows(source, { separator, headerless })) batches.push(batch);
  return batches.flat();
}

/** Quotes in TSV are text, unless a cell holds a line break or a tab, so that only they can make the rows even. */
async function rejoinCells(lines: Row[], source: FileSource): Promise<Row[] | undefined> {
  const isEven = (rows: Row[]): boolean => rows.every(({ cells }) => cells.length === rows[0].cells.length);
  if (isEven(lines)) return undefined;
  const rows = await splitAt('\t', source, false).catch(() => lines);
  return isEven(rows) ? rows : undefined;
}

const splitBluntly = (lines: Row[], separator: string): Row[] =>
  lines.map(({ cells, line }) => ({ cells: cells[0].split(separator), line }));

/** Above a half where the rows make a table of questions, and the higher the surer. */
function fitOf(rows: Row[], separator: string, file: string, format: QuestionFormat): number {
  if (rows[findHeader(rows, format)]?.cells.length > 1) return 3;
  const fourColumns = shareWhere(rows, (row) => widthOf(row) === 4);
  if (fourColumns > 0.5) return 1 + fourColumns;
  const isDeliberate = separator === ';' || /\.[cp]sv(\.gz)?$/i.test(file);
  return shareWhere(
    rows,
    (row) => row.cells.length > 1 && widthOf(row) <= 2 && (isDeliberate || /[?？؟]$/.test(row.cells[0])),
  );
}

/** A table misread as a list would mark every question as one to decline, so what looks like one is refused. */
function checkIsList(lines: Row[], file: string, format: QuestionFormat): void {
  const unquoted = lines.map((row) => ({ ...row, cells: [row.cells[0].replace(/"[^"]*"/g, '')] }));
  const separators = { commas: /,/, semicolons: /;/, bars: /\|/, spaces: /\S {2,}\S/ };
  for (const [name, separator] of Object.entries(separators)) {
    const split = unquoted.filter(({ cells }) => separator.test(cells[0]));
    const wide = split.filter(({ cells }) => cells[0].split(separator).length > 3);
    if (
      wide.length > lines.length / 2 ||
      (split.length >= TELLING_LINES && split.length >= 0.9 * lines.length)
    ) {
      throw new InputError(
        `Most lines are split by ${name}, but the columns are not clear. Separate them with tabs, or add a header ` +
          `row. If these are just questions to decline, put each in double quotes. ${format.help}`,
        { file, line: split[0].line },
      );
    }
  }
}

/** A spreadsheet quotes a cell that holds a quote or a separator. Any other quote is text. */
function withoutSpreadsheetQuotes(row: Row): Row {
  if (!row.cells.some((cell) => cell.startsWith('"'))) return row;
  const cells = row.cells.map((cell) => {
    const inner = cell.slice(1, -1);
    const isQuoted = cell.length > 1 && cell === `"${inner}"` && !inner.replaceAll('""', '').includes('"');
    return isQuoted && /[",;]/.test(inner) ? inner.replaceAll('""', '"') : cell;
  });
  return { cells, line: row.line };
}
