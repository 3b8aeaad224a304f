import { InputError } from '@kbqa/kb-index';
import type { ParseResult } from 'papaparse';
import {
  countLineEnds,
  readLines,
  MAX_ROW_CHARACTERS,
  splitFileName,
  type FileSource,
} from './file-source.js';

export interface Row {
  /** With no space around them. */
  cells: string[];
  /** Where the row starts, from 1. */
  line: number;
}

export interface RowOptions {
  /** Found from the first rows when left out. */
  separator?: string;
  /** Programs that write headerless TSV do not quote, so there a double quote is text. */
  headerless?: boolean;
}

export interface DelimitedFile {
  separator: string;
  /** The first rows, to tell what kind of file this is. */
  sample: string[][];
  /** All rows that are not empty, in batches. It can be called once. */
  rows: (options?: Pick<RowOptions, 'headerless'>) => AsyncGenerator<Row[]>;
}

const SEPARATORS = ['\t', ';', ',', '|'];
const SAMPLE_CHARACTERS = 1 << 16;
const SAMPLE_ROWS = 1000;
const EXCEL_SEPARATOR_LINE = /^"?sep=(.)"?\n/i;
const CODE_FENCE = /^```\w*$/;

const isBlank = (cells: string[]): boolean =>
  cells.every((cell) => cell === '') || (cells.length === 1 && CODE_FENCE.test(cells[0]));

/** The separator that splits most rows into the same number of cells. */
function findSeparator(sampleWith: (separator: string) => string[][]): string | undefined {
  let best: { separator?: string; rows: number; width: number } = { rows: 0, width: 0 };
  for (const separator of SEPARATORS) {
    const sample = sampleWith(separator);
    const split = sample.filter((cells) => cells.length > 1);
    // Tabs are seldom text, so most lines having one settles it.
    if (separator === '\t' && split.length * 2 > sample.length) return separator;
    const rowsByWidth = new Map<number, number>();
    for (const { length } of split) rowsByWidth.set(length, (rowsByWidth.get(length) ?? 0) + 1);
    for (const [width, rows] of rowsByWidth) {
      if (rows > best.rows || (rows === best.rows && width > best.width)) best = { separator, rows, width };
    }
  }
  return best.separator;
}

export async function openDelimited(source: FileSource, givenSeparator?: string): Promise<DelimitedFile> {
  const { default: Papa } = await import('papaparse');
  const parse = (text: string, delimiter: string, quoted: boolean) => {
    const parser = new Papa.Parser({ delimiter, newline: '\n', fastMode: quoted ? undefined : true });
    // Papa Parse takes a quote as one only right after a separator, but people put a space between them.
    const spaced = quoted && text.includes(`${delimiter} "`);
    const tight = spaced ? dropSpacesBeforeQuotes(text, delimiter) : text;
    const { data, errors, meta } = parser.parse(tight, 0, true) as ParseResult<string[]>;
    for (const cells of data) for (let at = 0; at < cells.length; at++) cells[at] = cells[at].trim();
    return { data, errors, rest: quoted ? tight.slice(meta.cursor) : '' };
  };

  const pieces = readLines(source);
  let head = '';
  while (head.length < SAMPLE_CHARACTERS) {
    const next = await pieces.next();
    if (next.done) break;
    head += next.value;
  }
  if (head.split('\0').length > 1 + head.length / 4) {
    throw new InputError('This is not UTF-8 text. If it is text, save it again as UTF-8.', {
      file: source.name,
      line: 1,
    });
  }
  const declared = EXCEL_SEPARATOR_LINE.exec(head);
  if (declared) head = head.slice(declared[0].length - 1);

  const sampleWith = (delimiter: string, quoted = delimiter !== '\t') =>
    parse(head, delimiter, quoted)
      .data.slice(0, SAMPLE_ROWS)
      .filter((cells) => !isBlank(cells));
  const separator =
    givenSeparator ??
    declared?.[1] ??
    findSeparator(sampleWith) ??
    (splitFileName(source.name).extension === 'csv' ? ',' : '\t');
  const allQuoted = sampleWith(separator, false).every((cells) =>
    cells.every((cell) => /^(".*")?$/.test(cell)),
  );
  const tabsAreQuoted = allQuoted || parse(head, separator, true).errors.length === 0;

  async function* rows({ headerless = false } = {}): AsyncGenerator<Row[]> {
    const quoted = separator !== '\t' || (headerless ? allQuoted : tabsAreQuoted);
    let line = 1;
    const badQuote = () =>
      new InputError('A quote that opens a cell is not closed. Inside a quoted cell, write a quote as "".', {
        file: source.name,
        line,
      });
    let text = head;
    try {
      for (;;) {
        const { data, errors, rest } = parse(text, separator, quoted);
        const spansLines = quoted && text.includes('"');
        const batch: Row[] = [];
        for (const [at, cells] of data.entries()) {
          if (errors[0]?.row === at) throw badQuote();
          if (!isBlank(cells)) batch.push({ cells, line });
          line += spansLines ? 1 + countLineEnds(cells.join('')) : 1;
        }
        if (batch.length > 0) yield batch;
        const next = await pieces.next();
        if (next.done && rest === '') return;
        if (next.done || rest.length > MAX_ROW_CHARACTERS) throw badQuote();
        text = rest + next.value;
      }
    } finally {
      await pieces.return(undefined);
    }
  }
  return { separator, sample: sampleWith(separator, separator !== '\t' || allQuoted), rows };
}

function dropSpacesBeforeQuotes(text: string, separator: string): string {
  const edge = `[\\${separator}\\n]`;
  return text.replace(new RegExp(`(?<=^|${edge}) *("(?:[^"]|"")*")(?= *${edge})`, 'g'), '$1');
}

/** The rows of a CSV or TSV file, in batches. Empty rows are left out. */
export async function* readRows(source: FileSource, options: RowOptions = {}): AsyncGenerator<Row[]> {
  yield* (await openDelimited(source, options.separator)).rows(options);
}
