import type { ManualQuestion } from '@kbqa/answerer';
import { InputError } from '@kbqa/kb-index';
import { MANUAL_QUESTIONS, readRecords, type QuestionRecord } from './manual-records.js';

export interface ManualLabel extends ManualQuestion {
  /** Its file and line. */
  source?: string;
}

const VERDICTS = new Map([
  ['yes', 'Yes'],
  ['true', 'Yes'],
  ['no', 'No'],
  ['false', 'No'],
]);

/** Reads questions about a manual. `file` is the name for messages, and its ending tells gzip and XLSX. */
export async function parseManualQuestions(
  content: string | Uint8Array,
  { file = 'questions' }: { file?: string } = {},
): Promise<ManualLabel[]> {
  const name = typeof content === 'string' ? file.replace(/\.gz$/i, '') : file;
  const records = await readRecords({ name, content });
  if (records.length === 0)
    throw new InputError(`There are no questions here. ${MANUAL_QUESTIONS.help}`, { file });
  return records.map((record) => labelOf(record, file));
}

function labelOf({ line, values }: QuestionRecord, file: string): ManualLabel {
  const refuse = (message: string): never => {
    throw new InputError(message, { file, line });
  };
  const textOf = (value: unknown, field: string): string => {
    if (typeof value === 'boolean') return value ? 'Yes' : 'No';
    if (typeof value === 'string' || typeof value === 'number') return String(value).trim();
    return value === null || value === undefined ? '' : refuse(`Give "${field}" as plain text.`);
  };
  const textsOf = (field: 'relevant' | 'answers'): string[] =>
    values[field].map((value) => textOf(value, field)).filter(Boolean);

  const question =
    textOf(values.question, 'question') || refuse(`There is no question here. ${MANUAL_QUESTIONS.help}`);
  const answers = textsOf('answers');
  // A spreadsheet spells a yes as TRUE, which may also be a setting's value, so both spellings are kept.
  const yesNo =
    textOf(values.yes_no, 'yes_no').replace(/^(none|n\/?a|-)$/i, '') ||
    answers.find((answer) => /^(true|false)$/i.test(answer));
  const verdict =
    yesNo &&
    (VERDICTS.get(yesNo.toLowerCase()) ?? refuse(`"yes_no" is "${yesNo}". Give yes, no or nothing.`));
  return {
    question,
    relevant: textsOf('relevant'),
    answers: verdict ? [...new Set([verdict, ...answers])] : answers,
    source: `${file}:${line}`,
  };
}
