// Runs the paper's experiment and prints its tables.
// Usage: paper.ts --data DIR [--names FILE] [--keep RATE] [--epochs N] [--threads N] [--out DIR]
import { parseArgs } from 'node:util';
import { formatEvaluation } from '@kbqa/eval-harness';
import { paperExperiment } from './paper-experiment.js';

const text = { type: 'string' } as const;
const { data, names, keep, epochs, threads, out } = parseArgs({
  options: { data: text, names: text, keep: text, epochs: text, threads: text, out: text },
}).values;
if (!data) throw new Error('Give a data set folder, or the unpacked SimpleQuestions_v2, with --data.');

const number = (value?: string): number | undefined => (value === undefined ? undefined : Number(value));
const evaluation = await paperExperiment(data, {
  ...{ names, out, epochs: number(epochs), threads: number(threads) },
  settings: keep === undefined ? {} : { keep: Number(keep) },
});
console.log(formatEvaluation(evaluation));
