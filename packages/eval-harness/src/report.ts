import { reliabilityChart, riskCoverageChart, uncertaintyChart } from './charts.js';
import type { Evaluation } from './evaluate.js';
import { quadrantInWords, readingsInWords } from './example-words.js';
import type { Example } from './examples.js';
import { counted, decimal, percent, range } from './figures.js';
import { markup, type Markup } from './markup.js';
import { STYLE } from './report-style.js';
import type { Estimate } from './share.js';
import { tablesOf, type Table } from './tables.js';

export interface ReportOptions {
  /** The page's heading, such as the names of the model and of the questions file. */
  title?: string;
}

/** The evaluation as one HTML page, which runs no script and asks for nothing else. */
export function renderReport(
  evaluation: Evaluation,
  { title = 'kbqa evaluation' }: ReportOptions = {},
): string {
  const corners = evaluation.quadrants.flatMap((quadrant) =>
    quadrant.examples.map((example) => {
      const { data, model } = example.uncertainty;
      return exampleItem(quadrantInWords(quadrant), `${decimal(data)}, ${decimal(model)}`, example);
    }),
  );
  const errors = evaluation.confidentErrors.map((example) =>
    exampleItem(decimal(example.confidence), example.status, example),
  );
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
<header><h1>${title}</h1><p>${counted(evaluation.questions, 'question')}. Ranges are 95% intervals.</p></header>
${headlines(evaluation)}
${evaluation.accuracy !== null && charts(evaluation)}
<div class="tables">${tablesOf(evaluation).map(tableCard)}</div>
${exampleCard('The most confident errors', 'Look here first: some may be wrong labels.', errors)}
${exampleCard('Examples at the extremes of uncertainty (Table 5)', 'Ud is high when two readings compete, and Um when the weight samples disagree.', corners)}
</main></body>
</html>
`.text;
}

function headlines({ accuracies, verdicts, auroc, ece, intervals, accuracy }: Evaluation): Markup {
  const figures: [string, Estimate, typeof percent][] = [
    ['Top reading right', accuracies.overall, percent],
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

const charts = (evaluation: Evaluation): Markup => markup`<div class="charts">
<section class="card"><h2>Reliability</h2>${reliabilityChart(evaluation)}
<p>Each dot is a group of questions. On the dashed line, confidence is the true chance of being right.</p></section>
<section class="card"><h2>Risk against coverage</h2>${riskCoverageChart(evaluation)}
<p>The error when only the most confident are answered. A ring marks a certified threshold.</p></section>
<section class="card"><h2>Um against Ud</h2>${uncertaintyChart(evaluation)}
<p>The top reading is <span class="right">● right</span> or <span class="wrong">× wrong</span>, for ${counted(evaluation.charts.uncertainty.length, 'question')}.</p></section>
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

const exampleCard = (title: string, note: string, items: Markup[]): Markup | false =>
  items.length > 0 &&
  markup`<section class="card"><h2>${title}</h2><ul>${items}</ul><p>${note}</p></section>`;

function exampleItem(heading: string, detail: string, example: Example): Markup {
  const { predicted, expected } = readingsInWords(example);
  const about = [example.source, example.cause !== 'other' && example.cause?.replace('-', ' ')].filter(
    Boolean,
  );
  return markup`<li><p><b>${heading}</b> <br>${detail}</p><div><bdi>${example.question}</bdi><p>${about.join(' · ')}</p></div>
<dl><dt>Read as</dt><dd class="${example.right ? '' : 'wrong'}">${predicted}</dd><dt>Expected</dt><dd>${expected}</dd></dl></li>\n`;
}
