import type { ManualEvaluation, ManualMistake } from './evaluate-manual.js';
import { decimal, percent } from './figures.js';
import { ERRORS_SHOWN, layOut } from './format-evaluation.js';
import { manualTablesOf } from './manual-tables.js';
import { markup, type Markup } from './markup.js';
import { errorCard, reportPage, type ReportOptions } from './report-page.js';

const MOST_CHARACTERS = 160;

/** The evaluation as plain text, for a terminal. */
export function formatManualEvaluation(evaluation: ManualEvaluation): string {
  const errors = evaluation.confidentErrors.slice(0, ERRORS_SHOWN).flatMap((mistake) => {
    const { given, expected } = inWords(mistake);
    const heading = `${decimal(mistake.confidence)}, ${mistake.status}: ${mistake.label.question}`;
    return [heading, `  gave      ${given}`, `  expected  ${expected}`];
  });
  return layOut(evaluation.questions, manualTablesOf(evaluation), { 'The most confident errors': errors });
}

/** The evaluation as one HTML page, which runs no script and asks for nothing else. */
export function renderManualReport(evaluation: ManualEvaluation, options: ReportOptions = {}): string {
  return reportPage(
    evaluation,
    {
      headlines: [
        ['First source right', evaluation.retrieval.firstSourceRight, percent],
        ['ROUGE-L F1', evaluation.text.rougeL, decimal],
      ],
      tables: manualTablesOf(evaluation),
      examples: [errorCard(evaluation.confidentErrors.map(mistakeItem))],
    },
    options,
  );
}

function mistakeItem(mistake: ManualMistake): Markup {
  const { confidence, status, label } = mistake;
  const { given, expected } = inWords(mistake);
  return markup`<li><p><b>${decimal(confidence)}</b> <br>${status}</p><div><bdi>${label.question}</bdi><p>${label.source ?? ''}</p></div>
<dl><dt>Gave</dt><dd class="wrong">${given}</dd><dt>Expected</dt><dd>${expected}</dd></dl></li>\n`;
}

function inWords({ firstSource, text, label }: ManualMistake): { given: string; expected: string } {
  const joined = (place = '', words = ''): string => {
    const shortened = words.length > MOST_CHARACTERS ? `${words.slice(0, MOST_CHARACTERS)}…` : words;
    return [place, shortened].filter(Boolean).join(': ');
  };
  const place = firstSource?.section ? `${firstSource.section} (${firstSource.id})` : firstSource?.id;
  return {
    given: joined(place, text),
    expected: joined(label.relevant.join(' or '), label.answers[0]) || 'no answer',
  };
}
