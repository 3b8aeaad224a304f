// Indexes, trains on and asks generated graphs of FB2M's skew, and prints a line of JSON for each shape.
// Usage: scale.ts [--shape FACTS,PREDICATES,QUESTIONS]... [--threads N]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Evaluation } from '@kbqa/eval-harness';
import { readSplit, timeAsking } from './asking.js';
import { kbqa, print } from './command.js';
import { FB2M_SHAPE, writeDataSet } from './index-data-set.js';

// FB2M's size and a tenth of it, then a tenth of the predicates, then a tenfold step in the questions.
const SHAPES = [
  '14000000,6700,20000',
  '1400000,6700,20000',
  '1400000,670,20000',
  '1400000,6700,4000',
  '1400000,6700,40000',
];

const { values: options } = parseArgs({
  options: {
    shape: { type: 'string', multiple: true, default: SHAPES },
    threads: { type: 'string', default: '2' },
  },
});
const threads = Number(options.threads);

for (const shape of options.shape) {
  const [facts, predicates, questions] = shape.split(',').map(Number);
  const folder = mkdtempSync(join(tmpdir(), 'kbqa-scale-'));
  try {
    const [data, index, model] = ['data', 'index', 'model'].map((name) => join(folder, name));
    const [train, valid, test] = ['train', 'valid', 'test'].map((split) => join(data, `${split}.tsv`));
    writeDataSet(data, { ...FB2M_SHAPE, facts, predicates, questions });
    const indexing = kbqa(['index', data, '--out', index]);
    const training = kbqa([
      'train',
      index,
      '--questions',
      train,
      '--valid',
      valid,
      '--out',
      model,
      '--threads',
      threads,
    ]);

    const [warmUp, asked] = await Promise.all(
      (['valid', 'test'] as const).map(async (split) =>
        (await readSplit(data, split)).map(({ question }) => question),
      ),
    );
    const opening = kbqa(['ask', model, '--threads', threads, '--', asked[0]]);
    const { accuracy } = JSON.parse(kbqa(['eval', model, test, '--json']).output) as Evaluation;
    print({
      ...{ facts, predicates, questions, accuracy },
      ...{ indexSeconds: indexing.seconds, indexPeakMB: indexing.peakMB },
      ...{ trainSeconds: training.seconds, trainPeakMB: training.peakMB },
      ...{ firstAnswerSeconds: opening.seconds, firstAnswerPeakMB: opening.peakMB },
      ...(await timeAsking(model, threads, warmUp, asked, asked.length)),
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
