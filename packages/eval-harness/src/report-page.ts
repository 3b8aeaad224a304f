import { reliabilityChart, riskCoverageChart } from './charts.js';
import type { ConfidenceQuality } from './confidence.js';
import { counted, decimal, percent, range } from './figures.js';
import { markup, type Markup } from './markup.js';
import { STYLE } from './report-style.js';
import type { Estimate } from './share.js';
import type { Table } from './tables.js';
import type { CertifiedResult, VerdictShares } from './verdicts.js';

export interface ReportOptions {
  /** The page's heading, such as the names of the model and of the questions file. */
  title?: string;
}

/** What the evaluation of any kind of model holds. */
interface Measured extends ConfidenceQuality {
  questions: number;
  accuracy: number | null;
  verdicts: VerdictShares;
  certified: CertifiedResult[];
}

type Headline = [name: string, figure: Estimate, format: typeof percent];

/** What is particular to one kind of model. */
interface Contents {
  headlines: Headline[];
  chart?: Markup;
  tables: Table[];
  examples: (Markup | false)[];
}

/** One HTML page, which runs no script and asks for nothing else. */
export function reportPage(
  evaluation: Measured,
  contents: Contents,
  { title = 'kbqa evaluation' }: ReportOptions,
): string {
  const { questions, accuracy } = evaluation;
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>${title}</title>
${STYLE}
</head>
<body><main>
<header><h1>${title}</h1><p>${counted(questions, 'question')}. Ranges are 95% intervals.</p></header>
${headlines(evaluation, contents.headlines)}
${accuracy !== null && charts(evaluation, contents.chart)}
<div class="tables">${contents.tables.map(tableCard)}</div>
${contents.examples}
</main></body>
</html>
`.text;
}

function headlines({ verdicts, auroc, ece, intervals, accuracy }: Measured, first: Headline[]): Markup {
  const figures: Headline[] = [
    ...first,
    ['Answered', verdicts.answered, percent],
    ['Wrong if answered', verdicts.errorAmongAnswered, percent],
    ['Rightly declined', verdicts.toDecline.notAnswered, percent],
    ['Confidence AUROC', { value: auroc, interval: intervals.auroc }, decimal],
    ['Calibration error', { value: accuracy === null ? null : ece, interval: intervals.ece }, decimal],
  ];
  return markup`<dl class="headlines">${figures.map(
    ([name, { value, interval }, format]) =>
      value !== null &&
      markup`<div class="card"><dt>${name}</dt><dd class="figure">${format(value)}</dd><dd>${range(interval, format)}</dd></div>`,
  )}</dl>`;
}

const charts = (evaluation: Measured, last?: Markup): Markup => markup`<div class="charts">
<section class="card"><h2>Reliability</h2>${reliabilityChart(evaluation)}
<p>Each dot is a group of questions. On the dashed line, confidence is the true chance of being right.</p></section>
<section class="card"><h2>Risk against coverage</h2>${riskCoverageChart(evaluation)}
<p>The error when only the most confident are answered. A ring marks a certified threshold.</p></section>
${last ?? false}
</div>`;

function tableCard({ title, header, rows, notes }: Table): Markup {
  const cell = (text: string, column: number): Markup =>
    column === 0
      ? markup`<th scope="row">${text}</th>`
      : markup`<td${/interval|Questions/.test(header[column]) && markup` class="aside"`}>${text}</td>`;
  const table = markup`<div class="scroll"><table>
<thead><tr>${header.map((name) => markup`<th scope="col">${name}</th>`)}</tr></thead>
<tbody>${rows.map((row) => markup`<tr>${row.map(cell)}</tr>\n`)}</tbody></table></div>`;
  return markup`<section class="card"><h2>${title}</h2>${rows.length > 0 && table}${notes.map((note) => markup`<p>${note}</p>`)}</section>\n`;
}

export const exampleCard = (title: string, note: string, items: Markup[]): Markup | false =>
  items.length > 0 &&
  markup`<section class="card"><h2>${title}</h2><ul>${items}</ul><p>${note}</p></section>`;

export const errorCard = (items: Markup[]): Markup | false =>
  exampleCard('The most confident errors', 'Look here first: some may be wrong labels.', items);
