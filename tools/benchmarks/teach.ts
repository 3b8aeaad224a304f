// Compares the order in which `kbqa teach` asks for labels with random order, and prints lines of JSON.
// The model starts with no label and no lexicon. The train questions are the log, and their labels are the replies.
// Usage: teach.ts --data DIR [--labels 5,10,20] [--seeds N] [--split valid|test] [--threads N]
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { evaluate } from '@kbqa/eval-harness';
import { createRandom } from '@kbqa/training';
import { open, train, type KbqaModel } from 'kbqa';
import { readSplit } from './asking.js';
import { print } from './command.js';

const { values: options } = parseArgs({
  options: {
    data: { type: 'string' },
    labels: { type: 'string', default: '5,10,20' },
    seeds: { type: 'string', default: '3' },
    split: { type: 'string', default: 'test' },
    threads: { type: 'string', default: '2' },
  },
});
const { data, split } = options;
if (!data) throw new Error('Give a data set folder with --data.');
if (split !== 'valid' && split !== 'test') throw new Error('--split is valid or test.');
const threads = Number(options.threads);

const oracle = new Map((await readSplit(data, 'train')).map((label) => [label.question, label]));
const heldOut = await readSplit(data, split);
const name = basename(data);

async function score(model: KbqaModel, run: object): Promise<void> {
  const { accuracy, accuracies, verdicts } = await evaluate(model, heldOut);
  print({
    ...{ data: name, split, ...run, accuracy },
    answerSet: accuracies.answerSet.value,
    answeredRight: verdicts.answeredRight.value,
    wrongAmongAnswered: verdicts.errorAmongAnswered.value,
  });
  model.close();
}

const folder = await mkdtemp(join(tmpdir(), 'kbqa-teach-'));
try {
  const start = await train(data, { questions: [], valid: [], lexicon: false, out: folder, threads });
  const log = [...oracle.keys()];
  const orders = [
    { order: 'teach', questions: await start.mostInformative(log) },
    ...Array.from({ length: Number(options.seeds) }, (_, at) => ({
      order: 'random',
      seed: at + 1,
      questions: createRandom(at + 1).shuffle([...log]),
    })),
  ];
  await score(start, { labels: 0 });

  for (const labels of options.labels.split(',').map(Number)) {
    for (const { questions, ...run } of orders) {
      const model = await open(folder, { threads });
      await model.correct(questions.slice(0, labels).flatMap((question) => oracle.get(question) ?? []));
      await score(model, { ...run, labels });
    }
  }
} finally {
  await rm(folder, { recursive: true });
}
