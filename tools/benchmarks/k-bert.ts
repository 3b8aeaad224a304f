// Trains a pair classifier on SNLI's dev split with and without WordNet, and scores it on Breaking NLI.
// Usage: k-bert.ts --data DIR [--variant plain|k-bert|all-visible|unmarked]... [--senses N] [--tuning]
//   [the options in encoder-setup.ts]
// With --tuning, it scores only sets made from SNLI's test split, and leaves Breaking NLI unopened.
import { parseArgs } from 'node:util';
import { KBert, type KnowledgeOptions, type LabelledPair } from '@kbqa/text-encoder';
import { createRandom } from '@kbqa/training';
import { print } from './command.js';
import { costs, encoderOptions, openModel, textFile, trainingOf } from './encoder-setup.js';
import { substitutions, swapsIn } from './k-bert-substitutions.js';
import { RELATIONS, wordNetIndex } from './k-bert-word-net.js';
import { readLines } from './text-sets.js';

const SAMPLE = 1500;

const { values: options } = parseArgs({
  options: {
    ...encoderOptions({ epochs: '3', rate: '2e-4' }),
    variant: { type: 'string', multiple: true, default: ['plain', 'k-bert', 'all-visible', 'unmarked'] },
    senses: { type: 'string', default: '2' },
  },
});

const read = (set: string, split: string): LabelledPair[] =>
  readLines<{ premise: string; hypothesis: string; label: string }>(
    textFile(options, set, `${split}.jsonl.gz`),
  ).map(({ premise, hypothesis, label }) => ({ first: premise, second: hypothesis, label }));

const wordNet = { kb: wordNetIndex(Number(options.senses)), relations: RELATIONS, linkingOnly: true };
const variants: Record<string, KnowledgeOptions> = {
  plain: {},
  'k-bert': wordNet,
  'all-visible': { ...wordNet, visibleMatrix: false },
  unmarked: { ...wordNet, marks: false },
};

const snli = createRandom(1).shuffle(read('snli', 'test'));
const sets = {
  snli: snli.slice(0, SAMPLE),
  snliSwaps: swapsIn(snli),
  substitutions: substitutions(wordNet.kb, snli, SAMPLE),
  ...(!options.tuning && { breakingNli: read('breaking-nli', 'test') }),
};

/** Balanced accuracy is the mean of the labels' recalls. */
async function measure(model: KBert, pairs: LabelledPair[]) {
  const predicted = await model.classify(pairs);
  const right = pairs.filter(({ label }, at) => predicted[at].label === label);
  const recalls = model.labels.map((label): [string, number] => {
    const count = (among: LabelledPair[]) => among.filter((pair) => pair.label === label).length;
    return [label, count(right) / count(pairs)];
  });
  const balanced = recalls.reduce((sum, [, recall]) => sum + recall, 0) / recalls.length;
  return {
    pairs: pairs.length,
    accuracy: right.length / pairs.length,
    balanced,
    ...Object.fromEntries(recalls),
  };
}

for (const variant of options.variant) {
  if (!(variant in variants))
    throw new Error(`--variant must be one of ${Object.keys(variants).join(', ')}.`);
  const model = new KBert(await openModel(options), variants[variant]);
  await model.trainClassifier(read('snli', 'dev'), trainingOf(options));
  for (const [set, pairs] of Object.entries(sets)) print({ variant, set, ...(await measure(model, pairs)) });
  print({ variant, backend: model.encoder.device.backend, ...trainingOf(options), ...costs() });
  model.encoder.dispose();
}
