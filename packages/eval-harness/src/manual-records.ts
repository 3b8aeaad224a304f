import { readSheets, readWholeText, type FileSource, type Row } from '@kbqa/kb-import';
import { InputError } from '@kbqa/kb-index';
import type { ParseError } from 'jsonc-parser';
import {
  fieldOf,
  findHeader,
  layoutByHeader,
  QUESTION_HEADING,
  widthOf,
  type QuestionFormat,
} from './columns.js';
import { readQuestionRows } from './question-rows.js';

type Field = 'question' | 'relevant' | 'answers' | 'yes_no';

/** One question as its file has it, before its values are checked. */
export interface QuestionRecord {
  line: number;
  values: { question: unknown; relevant: unknown[]; answers: unknown[]; yes_no: unknown };
}

export const MANUAL_QUESTIONS: QuestionFormat<Field> = {
  headings: [
    ['question', QUESTION_HEADING],
    ['relevant', /^(relevant|(relevant|expected|correct|gold)?sections?)(ids?)?$/],
    ['answers', /^(expected|correct|gold)?answers?$/],
    ['yes_no', /^yes(\/|or)?no$/],
  ],
  help: 'Questions about a manual are JSON records, or rows under a header, with a "question" and its "relevant" sections, its "answers" or both.',
  labels: '"relevant" or "answers"',
};

/** A list as a data frame writes it into a cell: ['a', "b"]. */
const QUOTED = /"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'/g;
const isWrittenList = (cell: string): boolean => /^\[[\s,]*\]$/.test(cell.replace(QUOTED, ''));

export async function readRecords(
  source: FileSource & { content: string | Uint8Array },
): Promise<QuestionRecord[]> {
  const file = source.name;
  if (/\.xlsx$/i.test(file)) return fromRows(await readSheet(source), file);
  const text = await readWholeText(source);
  if (/^\s*(\{|\[\s*[{"\]])/.test(text)) return fromJson(text, file);
  return fromRows(await readQuestionRows(source, MANUAL_QUESTIONS), file);
}

/** The first sheet that has a header. */
async function readSheet(source: FileSource): Promise<Row[]> {
  const grids = (await readSheets(source)).map(({ rows }) => rows);
  return grids.find((rows) => findHeader(rows, MANUAL_QUESTIONS) >= 0) ?? grids.flat();
}

function fromRows(allRows: Row[], file: string): QuestionRecord[] {
  if (allRows.length === 0) return [];
  const header = findHeader(allRows, MANUAL_QUESTIONS);
  if (header < 0)
    throw new InputError(`There is no header row. ${MANUAL_QUESTIONS.help}`, { file, line: allRows[0].line });
  const { fields, rows } = layoutByHeader(allRows[header], allRows.slice(header + 1), file, MANUAL_QUESTIONS);
  return rows.map((row) => {
    if (widthOf(row) > fields.length) {
      throw new InputError(
        `This row has ${widthOf(row)} columns, but the header has ${fields.length}. Put quotes around a cell that holds the separator.`,
        { file, line: row.line },
      );
    }
    const cell = (field: Field): string => row.cells[fields.indexOf(field)] ?? '';
    const values = {
      question: cell('question'),
      relevant: listIn(cell('relevant')),
      answers: listIn(cell('answers')),
      yes_no: cell('yes_no'),
    };
    return { line: row.line, values };
  });
}

const listIn = (cell: string): string[] =>
  isWrittenList(cell)
    ? [...cell.matchAll(QUOTED)].map(([, double, single]) =>
        (double ?? single).replace(/\\(.)/g, (_, escaped: string) => (escaped === 'n' ? '\n' : escaped)),
      )
    : cell.split('|');

async function fromJson(text: string, file: string): Promise<QuestionRecord[]> {
  const { parseTree, getNodeValue } = await import('jsonc-parser');
  const documents = text.trimStart().startsWith('[') ? [text] : text.split('\n');
  const found = documents.flatMap((json, linesAbove) => {
    if (json.trim() === '') return [];
    let [line, counted] = [linesAbove + 1, 0];
    const lineAt = (offset: number): number => {
      line += json.slice(counted, offset).split('\n').length - 1;
      counted = offset;
      return line;
    };
    const errors: ParseError[] = [];
    const tree = parseTree(json, errors, { allowTrailingComma: true });
    if (!tree || errors.length > 0) {
      throw new InputError('This is not valid JSON. Give one record on each line, or one array of records.', {
        file,
        line: lineAt(errors[0].offset),
      });
    }
    return (tree.type === 'array' ? (tree.children ?? []) : [tree]).map((node) => ({
      line: lineAt(node.offset),
      entries: node.type === 'object' ? Object.entries(getNodeValue(node) as object) : [],
    }));
  });

  // Labels under other names would turn every question into one to decline.
  const fields = new Set(
    found.flatMap(({ entries }) => entries.map(([key]) => fieldOf(key, MANUAL_QUESTIONS))),
  );
  if (fields.size === 2 && fields.has('question') && fields.has(undefined)) {
    throw new InputError(
      `No key is called ${MANUAL_QUESTIONS.labels}. Rename one, or keep only the questions to decline.`,
      { file, line: found[0].line },
    );
  }
  return found.map(({ line, entries }) => {
    const given = (field: Field): unknown[] =>
      entries.filter(([key]) => fieldOf(key, MANUAL_QUESTIONS) === field).map(([, value]): unknown => value);
    const values = {
      question: given('question')[0],
      relevant: given('relevant').flat(),
      answers: given('answers').flat(),
      yes_no: given('yes_no')[0],
    };
    return { line, values };
  });
}
