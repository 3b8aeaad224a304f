import { freebaseId, type Row } from '@kbqa/kb-import';
import { InputError, predicateOf, type KnowledgeBase, type LabelledQuestion } from '@kbqa/kb-index';
import { FACT_QUESTIONS, FORMATS, layoutOf, widthOf, type Field } from './columns.js';
import { readQuestionRows } from './question-rows.js';
import { pathSplitter } from './split-path.js';

export interface ParseOptions {
  /** The name to give in messages and in each question's `source`. A name that ends in `.gz` means gzip. */
  file?: string;
  /** Its predicates say where to split a path whose steps hold spaces. */
  kb?: Pick<KnowledgeBase, 'predicates' | 'entity'>;
}

/** Reads labelled questions, question and answer pairs, or a list of questions to decline. */
export async function parseQuestions(
  content: string | Uint8Array,
  { file = 'questions', kb }: ParseOptions = {},
): Promise<LabelledQuestion[]> {
  const name = typeof content === 'string' ? file.replace(/\.gz$/i, '') : file;
  const { fields, rows } = layoutOf(await readQuestionRows({ name, content }, FACT_QUESTIONS), file);
  if (!rows.some(({ cells }) => cells[fields.indexOf('question')]))
    throw new InputError(`There are no questions here. ${FORMATS}`, { file });
  if (kb) checkIsNotSpaced(rows, kb, file);
  const splitPath = pathSplitter(kb);

  return rows.map((row) => {
    const cell = (field: Field): string => row.cells[fields.indexOf(field)] ?? '';
    const fault = faultOf(row, fields, cell);
    if (fault) throw new InputError(fault, { file, line: row.line });
    return {
      question: cell('question'),
      subject: freebaseId(cell('subject')),
      path: splitPath(cell('path')),
      answers: cell('answers')
        .split('|')
        .map((answer) => freebaseId(answer.trim()))
        .filter(Boolean),
      source: `${file}:${row.line}`,
    };
  });
}

/** With single spaces for tabs, a table looks like a list. Only its subjects and predicates give it away. */
function checkIsNotSpaced(rows: Row[], kb: NonNullable<ParseOptions['kb']>, file: string): void {
  const predicates = new Set(kb.predicates.map(({ id }) => id));
  const spaced = rows.filter(({ cells }) => {
    const [subject, step = ''] = cells.length === 1 ? cells[0].split(' ', 2).map(freebaseId) : [];
    return predicates.has(predicateOf(step)) && kb.entity(subject) !== undefined;
  });
  if (spaced.length > rows.length / 2) {
    throw new InputError('The columns are split by spaces. Separate them with tabs.', {
      file,
      line: spaced[0].line,
    });
  }
}

function faultOf(
  row: Row,
  fields: (Field | undefined)[],
  cell: (field: Field) => string,
): string | undefined {
  if (widthOf(row) > fields.length) {
    return (
      `This row has ${widthOf(row)} columns, but should have ${fields.length}. ` +
      'Put quotes around a cell that holds a comma or a semicolon, or add a header row that names the columns.'
    );
  }
  if (row.cells.length <= fields.indexOf('question')) {
    const columns = fields.map((field) => field ?? 'any').join(', ');
    return `This row ends before its question. The columns are: ${columns}.`;
  }
  if ((cell('subject') === '') === (cell('path') === '')) return undefined;
  const [given, missing] = cell('path') === '' ? ['subject', 'path'] : ['path', 'subject'];
  return `This row has a ${given} but no ${missing}. Give both, or leave both empty.`;
}
