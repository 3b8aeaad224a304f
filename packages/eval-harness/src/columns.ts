import type { Row } from '@kbqa/kb-import';
import { InputError } from '@kbqa/kb-index';

export type Field = 'subject' | 'path' | 'answers' | 'question';

/** What each column holds, and the rows that hold questions. A column of no interest is undefined. */
export interface Layout<Name = Field> {
  fields: (Name | undefined)[];
  rows: Row[];
}

/** The columns of one kind of questions file. */
export interface QuestionFormat<Name extends string = string> {
  headings: [Name | 'question', RegExp][];
  /** The format in a sentence, for messages. */
  help: string;
  /** The columns that label a question, in words. */
  labels: string;
}

export const QUESTION_HEADING = /^(questions?|query)(text)?$/;

export const FORMATS =
  'A questions file has the columns subject, path, answers and question; or question and answers; ' +
  'or a header row that names its columns.';

const HEADINGS: [Field, RegExp][] = [
  ['subject', /^(subject|entity)(id)?$/],
  ['path', /^(path|predicate|relation(ship)?|property)(id)?$/],
  ['answers', /^(expected|correct|gold)?(answer|object)s?(ids?)?$/],
  ['question', QUESTION_HEADING],
];

export const FACT_QUESTIONS: QuestionFormat<Field> = {
  headings: HEADINGS,
  help: FORMATS,
  labels: '"answers", "subject" or "path"',
};

const MOST_TITLE_ROWS = 5;

export const fieldOf = <Name extends string>(
  cell: string,
  { headings }: QuestionFormat<Name>,
): Name | 'question' | undefined =>
  headings.find(([, heading]) => heading.test(cell.toLowerCase().replace(/[\s"#*:()_-]/g, '')))?.[0];

const filled = ({ cells }: Row): number => cells.filter(Boolean).length;

/** Without the empty cells that spreadsheets leave at the end. */
export const widthOf = ({ cells }: Row): number => cells.findLastIndex(Boolean) + 1;

/** The position of the header row, or -1. Titles may stand above it. */
export function findHeader(rows: Row[], format: QuestionFormat): number {
  return rows.slice(0, MOST_TITLE_ROWS + 1).findIndex(({ cells }, position) => {
    const fields = cells.map((cell) => fieldOf(cell, format)).filter(Boolean);
    const isBelowTitles = rows.slice(0, position).every((row) => filled(row) === 1);
    return fields.length > 1 || (fields[0] === 'question' && isBelowTitles);
  });
}

export function layoutOf(rows: Row[], file: string): Layout {
  const header = findHeader(rows, FACT_QUESTIONS);
  if (header >= 0) return layoutByHeader(rows[header], rows.slice(header + 1), file, FACT_QUESTIONS);

  const count = (test: (width: number) => boolean): number => rows.filter((row) => test(widthOf(row))).length;
  if (
    count((width) => width > 2) <
    Math.max(
      1,
      count((width) => width === 2),
    )
  ) {
    return { fields: ['question', 'answers'], rows };
  }
  if (count((width) => width === 3) > count((width) => width > 3)) {
    const line = rows.find((row) => widthOf(row) === 3)?.line;
    throw new InputError(`This row has 3 columns. ${FORMATS}`, { file, line });
  }
  const titles = rows.findIndex((row) => widthOf(row) > 1);
  return {
    fields: ['subject', 'path', 'answers', 'question'],
    rows: rows.slice(titles > MOST_TITLE_ROWS ? 0 : titles),
  };
}

export function layoutByHeader<Name extends string>(
  header: Row,
  rows: Row[],
  file: string,
  format: QuestionFormat<Name>,
): Layout<Name | 'question'> {
  const fields = header.cells.slice(0, widthOf(header)).map((cell) => fieldOf(cell, format));
  const known = fields.filter((field) => field !== undefined);
  const refuse = (message: string): never => {
    throw new InputError(message, { file, line: header.line });
  };
  const repeated = known.find((field, position) => known.indexOf(field) < position);
  if (repeated) refuse(`Two columns could hold the ${repeated}. Rename or remove one.`);
  if (!known.includes('question'))
    refuse('No column is called "question". Give that name to the one with the questions.');
  if (known.length === 1 && filled(header) > 1) {
    refuse(`No column is called ${format.labels}. Rename one, or keep only the questions to decline.`);
  }
  // Joined files repeat their header, and a Markdown table rules it off.
  const isContent = ({ cells }: Row): boolean =>
    cells.some((cell, column) => cell !== header.cells[column] && !/^(:?-{3,}:?)?$/.test(cell));
  return { fields, rows: rows.filter(isContent) };
}
