// Trains the default with one part left out at a time, scores each on valid, and prints a line of JSON for each.
// Usage: ablation.ts --data DIR [--labels N] [--threads N]
import { parseArgs } from 'node:util';
import { evaluate } from '@kbqa/eval-harness';
import { train, type TrainOptions } from 'kbqa';
import { readSplit } from './asking.js';
import { print } from './command.js';

const VARIANTS: Record<string, TrainOptions['settings']> = {
  'the default': {},
  'no added negatives': { batchNegatives: false, addedNegatives: false },
  'two pooled softmaxes, and no "none"': { softmax: 'pooled', none: false, hiding: 0 },
  'no "none"': { none: false, hiding: 0 },
  'no inexact names': { matching: 'plausible' },
  'no mention features': { features: ['wording', 'usage'] },
  'no wording or usage features': { features: ['mention'] },
  'no generated questions': { generate: false },
};

const { values: options } = parseArgs({
  options: {
    data: { type: 'string' },
    labels: { type: 'string', default: '20000' },
    threads: { type: 'string', default: '2' },
  },
});
const { data } = options;
if (!data) throw new Error('Give a data set folder with --data.');

const questions = (await readSplit(data, 'train')).slice(0, Number(options.labels));
const valid = await readSplit(data, 'valid');
for (const [variant, settings] of Object.entries(VARIANTS)) {
  // With no validation questions given, training holds out its own, and so never sees valid.
  const model = await train(data, { questions, valid: [], settings, threads: Number(options.threads) });
  const { accuracy, auroc, hindsight } = await evaluate(model, valid);
  model.close();
  print({ variant, accuracy, auroc, hindsight });
}
