import type { Mean } from './estimate.js';
import type { ManualEvaluation } from './evaluate-manual.js';
import { counted, decimal, percent, range, whole } from './figures.js';
import {
  certifiedTable,
  confidenceTable,
  hasContent,
  shareRows,
  verdictTable,
  type Table,
} from './tables.js';

const HEADER = ['', 'Value', '95% interval', 'Questions'];
const MISFITS_SHOWN = 5;

/** The tables that have something to say. */
export function manualTablesOf(evaluation: ManualEvaluation): Table[] {
  const hasRightAnswers = evaluation.accuracy !== null;
  return [
    sourceTable(evaluation),
    textTable(evaluation),
    verdictTable(evaluation.verdicts),
    hasRightAnswers ? typeTable(evaluation) : null,
    hasRightAnswers ? confidenceTable(evaluation) : null,
    certifiedTable(evaluation),
  ].filter(hasContent);
}

const meanRows = (means: [string, Mean][]): string[][] =>
  means
    .filter(([, { of }]) => of > 0)
    .map(([name, { value, interval, of }]) => [name, decimal(value), range(interval, decimal), whole(of)]);

function sourceTable({ retrieval, misfits }: ManualEvaluation): Table {
  const rows = [
    ...shareRows([
      ['First source right', retrieval.firstSourceRight],
      ['Any of the first five', retrieval.anyOfFiveRight],
    ]),
    ...meanRows([['nDCG@10', retrieval.ndcgAt10]]),
  ];
  const shown = misfits
    .slice(0, MISFITS_SHOWN)
    .map(({ relevant, source, question }) => `"${relevant[0]}" (${source ?? question})`);
  const note = `Counted as wrong, since the manual has no such section: ${counted(misfits.length, 'label')}, such as ${shown.join(', ')}.`;
  return { title: 'Sources', header: HEADER, rows, notes: misfits.length > 0 ? [note] : [] };
}

function textTable({ text, textAmongAnswered }: ManualEvaluation): Table {
  const rows = meanRows([
    ['ROUGE-L F1', text.rougeL],
    ['ROUGE-L F1 among answered', textAmongAnswered.rougeL],
    ['Token F1', text.tokenF1],
    ['Token F1 among answered', textAmongAnswered.tokenF1],
  ]);
  const notes = rows.length > 0 ? ['A question that is not answered scores 0.'] : [];
  return { title: 'The words of the answers', header: HEADER, rows, notes };
}

function typeTable({ byType }: ManualEvaluation): Table {
  return {
    title: 'By type of answer',
    header: ['', 'Questions', 'Source right', 'Answered', 'Wrong if so', 'ROUGE-L'],
    rows: Object.entries(byType).map(([type, { answered, errorAmongAnswered, firstSourceRight, rougeL }]) => [
      type,
      whole(answered.of),
      ...[firstSourceRight, answered, errorAmongAnswered].map(({ value }) => percent(value)),
      decimal(rougeL.value),
    ]),
    notes: [],
  };
}
