import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { evaluate, formatEvaluation, renderReport } from '@kbqa/eval-harness';
import { readQuestions } from '@kbqa/eval-harness/node';
import { InputError } from '@kbqa/kb-index';
import { open } from './model.js';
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
  const { json, report, maxError, fit, threads } = flags;
  if (report !== undefined) checkReportFile(report);
  const model = await open(folder, { threads });
  try {
    if (maxError !== undefined) model.thresholdFor(maxError);
    const { kb } = model;
    const questions = await readQuestions(file, { kb });
    const fitOn = fit === undefined ? undefined : await readQuestions(fit, { kb });
    const evaluation = await withProgress(({ onProgress }) =>
      evaluate(model, questions, { fitOn, maxError, onProgress }),
    );
    if (report !== undefined) {
      await writeFile(
        report,
        renderReport(evaluation, { title: `${basename(folder)} on ${basename(file)}` }),
      );
      tell(`Wrote the report to ${report}.`);
    }
    await print(
      json ? jsonLine(evaluation) : formatEvaluation(evaluation).split('\n').map(printable).join('\n'),
    );
  } finally {
    model.close();
  }
}

function checkReportFile(file: string): void {
  // A slip such as `--report test.tsv` would otherwise overwrite the user's data.
  if (!/\.html?$/i.test(file)) throw new InputError("The report's name must end in .html.", { file });
  if (!existsSync(dirname(file))) throw new InputError('The folder for the report does not exist.', { file });
}
