import type { ConfidenceMetric, ConfidenceQuality } from './confidence.js';
import type { Detection } from './detection.js';
import type { Evaluation } from './evaluate.js';
import { counted, decimal, percent, range, rate, whole } from './figures.js';
import type { Share } from './share.js';
import type { VerdictShares } from './verdicts.js';

/** A table in words and rounded figures, which the terminal and the report each lay out in their own way. */
export interface Table {
  title: string;
  header: string[];
  /** A name, then figures. */
  rows: string[][];
  notes: string[];
}

const SHARE_HEADER = ['', 'Share', '95% interval', 'Questions'];

const METRIC_NAMES: Record<ConfidenceMetric, string> = {
  auroc: 'AUROC',
  aupr: 'AUPR',
  ece: 'Calibration error (ECE)',
  brier: 'Brier score',
  aurc: 'Mean risk (AURC)',
};

/** The tables that have something to say. */
export function tablesOf(evaluation: Evaluation): Table[] {
  // A list of questions to decline has no right answers, so there is nothing for a confidence to tell apart.
  const tables =
    evaluation.accuracy === null
      ? [factVerdictTable(evaluation), certifiedTable(evaluation)]
      : [
          accuracyTable,
          factVerdictTable,
          confidenceTable,
          certifiedTable,
          misclassificationTable,
          causeTable,
        ].map((table) => table(evaluation));
  return tables.filter(hasContent);
}

export const hasContent = (table: Table | null): table is Table =>
  table !== null && table.rows.length + table.notes.length > 0;

export const shareRows = (shares: [string, Share][]): string[][] =>
  shares
    .filter(([, { of }]) => of > 0)
    .map(([name, { value, interval, count, of }]) => [
      name,
      percent(value),
      range(interval, percent),
      `${whole(count)} of ${whole(of)}`,
    ]);

function accuracyTable({ accuracies }: Evaluation): Table {
  const { overall, subjectAndPath, withoutSampling, answerSet, meanOverPredicates, predicates } = accuracies;
  const isMixed = subjectAndPath.of > 0 && subjectAndPath.of < overall.of;
  const rows = shareRows([
    ...(isMixed ? [['Overall', overall] satisfies [string, Share]] : []),
    ['Subject and path', subjectAndPath],
    ['The same, without sampling', withoutSampling],
    ['Exact answer set', answerSet],
  ]);
  if (predicates > 0)
    rows.push([`Mean over ${counted(predicates, 'predicate')}`, percent(meanOverPredicates), '', '']);
  return { title: 'Accuracy of the top reading (Table 2)', header: SHARE_HEADER, rows, notes: [] };
}

function factVerdictTable({ verdicts }: Evaluation): Table {
  return verdictTable(verdicts, ['The same, naming an entity', verdicts.toDecline.notAnsweredNamingEntity]);
}

export function verdictTable(verdicts: VerdictShares, ...more: [string, Share][]): Table {
  const rows = shareRows([
    ['Answered', verdicts.answered],
    ['Ambiguous', verdicts.ambiguous],
    ['Declined', verdicts.declined],
    ...Object.entries(verdicts.byDoubt).map(([doubt, share]): [string, Share] => [`Doubt: ${doubt}`, share!]),
    ['Answered and right', verdicts.answeredRight],
    ['Wrong among answered', verdicts.errorAmongAnswered],
    ['To decline, not answered', verdicts.toDecline.notAnswered],
    ...more,
  ]);
  return { title: 'Verdicts', header: SHARE_HEADER, rows, notes: [] };
}

export function confidenceTable(evaluation: ConfidenceQuality): Table {
  const metrics = Object.keys(METRIC_NAMES) as ConfidenceMetric[];
  return {
    title: 'Confidence',
    header: ['', 'Value', '95% interval'],
    rows: [
      ...metrics.map((metric) => [
        METRIC_NAMES[metric],
        decimal(evaluation[metric]),
        range(evaluation.intervals[metric], decimal),
      ]),
      ...evaluation.hindsight.map(({ maxError, coverage }) => [
        `Coverage at ${rate(maxError)} error`,
        percent(coverage),
        '',
      ]),
    ],
    notes: [
      'Coverage is the share answered with the best threshold in hindsight.',
      ...(evaluation.calibrated ? [] : ['No labelled questions stand behind this confidence.']),
    ],
  };
}

export function certifiedTable({ certified }: Pick<Evaluation, 'certified'>): Table {
  const table: Table = { title: 'With a certified error rate', header: SHARE_HEADER, rows: [], notes: [] };
  for (const result of certified) {
    const limit = rate(result.maxError);
    if (!result.certified) table.notes.push(`At ${limit}: ${result.reason}`);
    else {
      const rows = shareRows([
        [`At ${limit}: answered`, result.coverage],
        [`At ${limit}: wrong among those`, result.error],
      ]);
      table.rows.push(...rows);
    }
  }
  return table;
}

function misclassificationTable({ misclassification }: Evaluation): Table | null {
  if (!misclassification) return null;
  const { positives, negatives } = misclassification;
  const classes = `Right: ${whole(positives)}. Wrong: ${whole(negatives)}.`;
  return detectionTable('Telling right from wrong (Table 3)', misclassification, classes);
}

function causeTable({ causeOfError }: Evaluation): Table | null {
  if (!causeOfError || Object.values(causeOfError.counts).every((count) => count === 0)) return null;
  const { counts } = causeOfError;
  const classes =
    `Data: ${whole(counts['missing-candidate'])} with the candidate missing, and ` +
    `${whole(counts.indistinguishable)} indistinguishable. ` +
    `Model: ${whole(counts['unseen-predicate'])} with an unseen predicate. ` +
    `Other errors, left out: ${whole(counts.other)}.`;
  return detectionTable('Cause of error, data against model (Table 4)', causeOfError, classes);
}

function detectionTable(title: string, detection: Detection, classes: string): Table {
  const rows = detection.rows
    .filter(({ auroc }) => auroc.value !== null)
    .map(({ name, auroc, aupr }) => [
      name,
      ...[auroc, aupr].flatMap(({ value, interval }) => [decimal(value), range(interval, decimal)]),
    ]);
  const fit =
    detection.fitted === 'held-out'
      ? 'The regressions are fitted on other questions.'
      : 'The regressions are fitted on these questions, by cross-validation.';
  return {
    title,
    header: ['Signals', 'AUROC', '95% interval', 'AUPR', '95% interval'],
    rows,
    notes: [classes, rows.length > 0 ? fit : 'There are too few of one kind to tell them apart.'],
  };
}
