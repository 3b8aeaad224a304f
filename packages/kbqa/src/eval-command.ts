import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import {
  evaluate,
  evaluateManual,
  formatEvaluation,
  formatManualEvaluation,
  renderManualReport,
  renderReport,
  type ReportOptions,
} from '@kbqa/eval-harness';
import { readManualQuestions, readQuestions } from '@kbqa/eval-harness/node';
import { InputError } from '@kbqa/kb-index';
import type { ManualModel } from './manual-model.js';
import type { KbqaModel } from './model.js';
import { openShowingProgress } from './open.js';
import { withProgress } from './progress-display.js';
import { jsonLine, print, printable, tell } from './terminal.js';

export interface EvalFlags {
  json?: boolean;
  report?: string;
  maxError?: number;
  fit?: string;
  threads?: number;
}

export async function evalCommand(folder: string, file: string, flags: EvalFlags): Promise<void> {
  const { json, report, maxError, threads } = flags;
  if (report !== undefined) checkReportFile(report);
  const model = await openShowingProgress(folder, threads);
  try {
    if (maxError !== undefined) model.thresholdFor(maxError);
    const { evaluation, text, page } = await (model.kind === 'manual'
      ? measureManual(model, file, flags)
      : measureFacts(model, file, flags));
    if (report !== undefined) {
      await writeFile(report, page({ title: `${basename(folder)} on ${basename(file)}` }));
      tell(`Wrote the report to ${report}.`);
    }
    await print(json ? jsonLine(evaluation) : text.split('\n').map(printable).join('\n'));
  } finally {
    await model.close();
  }
}

interface Measured {
  evaluation: object;
  text: string;
  page: (options: ReportOptions) => string;
}

async function measureFacts(model: KbqaModel, file: string, { fit, maxError }: EvalFlags): Promise<Measured> {
  const { kb } = model;
  const questions = await readQuestions(file, { kb });
  const fitOn = fit === undefined ? undefined : await readQuestions(fit, { kb });
  const evaluation = await withProgress(({ onProgress }) =>
    evaluate(model, questions, { fitOn, maxError, onProgress }),
  );
  return {
    evaluation,
    text: formatEvaluation(evaluation),
    page: (options) => renderReport(evaluation, options),
  };
}

async function measureManual(
  model: ManualModel,
  file: string,
  { fit, maxError }: EvalFlags,
): Promise<Measured> {
  if (fit !== undefined)
    throw new InputError('A model of manuals has no error detectors to fit. Leave out --fit.');
  const questions = await readManualQuestions(file);
  const evaluation = await withProgress(({ onProgress }) =>
    evaluateManual(model, questions, { maxError, onProgress }),
  );
  return {
    evaluation,
    text: formatManualEvaluation(evaluation),
    page: (options) => renderManualReport(evaluation, options),
  };
}

function checkReportFile(file: string): void {
  // A slip such as `--report test.tsv` would otherwise overwrite the user's data.
  if (!/\.html?$/i.test(file)) throw new InputError("The report's name must end in .html.", { file });
  if (!existsSync(dirname(file))) throw new InputError('The folder for the report does not exist.', { file });
}
