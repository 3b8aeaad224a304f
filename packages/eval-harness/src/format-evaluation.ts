import type { Evaluation } from './evaluate.js';
import { quadrantInWords, readingsInWords } from './example-words.js';
import type { Example } from './examples.js';
import { counted, decimal } from './figures.js';
import { tablesOf, type Table } from './tables.js';

export const ERRORS_SHOWN = 5;

/** The evaluation as plain text, for a terminal. */
export function formatEvaluation(evaluation: Evaluation): string {
  const corners = evaluation.quadrants.flatMap((quadrant) =>
    quadrant.examples.slice(0, 1).flatMap((example) => exampleLines(quadrantInWords(quadrant), example)),
  );
  const errors = evaluation.confidentErrors
    .slice(0, ERRORS_SHOWN)
    .flatMap((example) => exampleLines(`${decimal(example.confidence)}, ${example.status}`, example));
  return layOut(evaluation.questions, tablesOf(evaluation), {
    'Examples at the extremes of uncertainty (Table 5)': corners,
    'The most confident errors': errors,
  });
}

/** The tables, and then each list of lines under its title. What is empty is left out. */
export function layOut(questions: number, tables: Table[], lists: Record<string, string[]>): string {
  const sections = [
    ...tables.map((table) => section(table.title, tableLines(table))),
    ...Object.entries(lists).map(([title, lines]) => section(title, lines)),
  ];
  return [counted(questions, 'question'), ...sections.filter(Boolean)].join('\n\n');
}

// Control characters in a question must not reach the terminal as commands.
const section = (title: string, lines: string[]): string =>
  lines.length > 0
    ? [title, ...lines.map((line) => `  ${line.replace(/\p{Cc}/gu, ' ')}`.trimEnd())].join('\n')
    : '';

function tableLines({ header, rows, notes }: Table): string[] {
  const cells = rows.length > 0 ? [header, ...rows] : [];
  const widths = header.map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  const align = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]);
  return [...cells.map((row) => row.map(align).join('   ')), ...notes];
}

function exampleLines(heading: string, example: Example): string[] {
  const { predicted, expected } = readingsInWords(example);
  return [`${heading}: ${example.question}`, `  read as   ${predicted}`, `  expected  ${expected}`];
}
