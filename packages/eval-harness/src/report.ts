import { uncertaintyChart } from './charts.js';
import type { Evaluation } from './evaluate.js';
import { quadrantInWords, readingsInWords } from './example-words.js';
import type { Example } from './examples.js';
import { counted, decimal, percent } from './figures.js';
import { markup, type Markup } from './markup.js';
import { errorCard, exampleCard, reportPage, type ReportOptions } from './report-page.js';
import { tablesOf } from './tables.js';

/** The evaluation as one HTML page, which runs no script and asks for nothing else. */
export function renderReport(evaluation: Evaluation, options: ReportOptions = {}): string {
  const corners = evaluation.quadrants.flatMap((quadrant) =>
    quadrant.examples.map((example) => {
      const { data, model } = example.uncertainty;
      return exampleItem(quadrantInWords(quadrant), `${decimal(data)}, ${decimal(model)}`, example);
    }),
  );
  const errors = evaluation.confidentErrors.map((example) =>
    exampleItem(decimal(example.confidence), example.status, example),
  );
  const chart = markup`<section class="card"><h2>Um against Ud</h2>${uncertaintyChart(evaluation)}
<p>The top reading is <span class="right">● right</span> or <span class="wrong">× wrong</span>, for ${counted(evaluation.charts.uncertainty.length, 'question')}.</p></section>`;
  const examples = [
    errorCard(errors),
    exampleCard(
      'Examples at the extremes of uncertainty (Table 5)',
      'Ud is high when two readings compete, and Um when the weight samples disagree.',
      corners,
    ),
  ];
  return reportPage(
    evaluation,
    {
      headlines: [['Top reading right', evaluation.accuracies.overall, percent]],
      chart,
      tables: tablesOf(evaluation),
      examples,
    },
    options,
  );
}

function exampleItem(heading: string, detail: string, example: Example): Markup {
  const { predicted, expected } = readingsInWords(example);
  const about = [example.source, example.cause !== 'other' && example.cause?.replace('-', ' ')].filter(
    Boolean,
  );
  return markup`<li><p><b>${heading}</b> <br>${detail}</p><div><bdi>${example.question}</bdi><p>${about.join(' · ')}</p></div>
<dl><dt>Read as</dt><dd class="${example.right ? '' : 'wrong'}">${predicted}</dd><dt>Expected</dt><dd>${expected}</dd></dl></li>\n`;
}
