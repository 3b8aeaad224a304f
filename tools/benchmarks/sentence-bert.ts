// Spearman's correlation on STSb, as loaded and after regression training, with a line of JSON for each pooling.
// Usage: sentence-bert.ts --data DIR [--pooling mean|max|cls]... [--tuning] [the options in encoder-setup.ts]
// With --tuning, it scores dev and leaves test unopened.
import { parseArgs } from 'node:util';
import { trainRegression, type Encoder, type Pooling } from '@kbqa/text-encoder';
import { print } from './command.js';
import { costs, dot, encoderOptions, openModel, textFile, trainingOf } from './encoder-setup.js';
import { readLines } from './text-sets.js';

const { values: options } = parseArgs({
  options: {
    ...encoderOptions({ epochs: '1', rate: '1e-4' }),
    pooling: { type: 'string', multiple: true, default: ['mean', 'max', 'cls'] },
  },
});

const read = (split: string) =>
  readLines<{ sentence1: string; sentence2: string; score: number }>(
    textFile(options, 'stsb', `${split}.jsonl.gz`),
  ).map(({ sentence1, sentence2, score }) => ({ first: sentence1, second: sentence2, score: score / 5 }));
const split = options.tuning ? 'dev' : 'test';
const scored = read(split);

/** Ties share their mean rank. The ranks are centred on 0. */
function ranks(values: number[]): Float32Array {
  const sorted = values.toSorted((a, b) => a - b);
  return Float32Array.from(
    values,
    (value) => sorted.indexOf(value) + sorted.lastIndexOf(value) - values.length + 1,
  );
}

async function spearman(encoder: Encoder): Promise<number> {
  const vectors = await encoder.embed(scored.flatMap(({ first, second }) => [first, second]));
  const predicted = ranks(scored.map((_, pair) => dot(vectors[2 * pair], vectors[2 * pair + 1])));
  const judged = ranks(scored.map(({ score }) => score));
  return dot(predicted, judged) / Math.sqrt(dot(predicted, predicted) * dot(judged, judged));
}

for (const pooling of options.pooling as Pooling[]) {
  const encoder = Object.assign(await openModel(options), { pooling });
  const loaded = options.tuning ? undefined : await spearman(encoder);
  const settings = trainingOf(options);
  await trainRegression(encoder, read('train'), settings);
  const trained = await spearman(encoder);
  print({ split, pooling, loaded, trained, backend: encoder.device.backend, ...settings, ...costs() });
  encoder.dispose();
}
