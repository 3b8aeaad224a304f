// Trains a pair classifier on SNLI's dev split with and without WordNet, and scores it on Breaking NLI.
// Usage: k-bert.ts --data DIR [--variant plain|k-bert|all-visible]... [--senses N] [--keep DIR] [--tuning]
//   [--substitutions N] [--per-label N] [the options in encoder-setup.ts]
// Each model is scored again after a second stage, on substitutions that WordNet labels and as many real pairs.
// With --tuning, it scores only SNLI's test split and leaves Breaking NLI unopened. --keep saves each trained
// model in a folder, and takes it from there in a later run with the same settings.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { KBert, type KnowledgeOptions, type LabelledPair } from '@kbqa/text-encoder';
import { writeCheckpoint } from '@kbqa/text-encoder/node';
import { createRandom, deriveSeed } from '@kbqa/training';
import { print } from './command.js';
import { costs, encoderOptions, openModel, textFile, trainingOf } from './encoder-setup.js';
import { substitutions, swapsIn } from './k-bert-substitutions.js';
import { RELATIONS, wordNetIndex } from './k-bert-word-net.js';
import { readLines } from './text-sets.js';

const SNLI_SAMPLE = 1500;

const { values: options } = parseArgs({
  options: {
    ...encoderOptions({ epochs: '1', rate: '2e-4' }),
    variant: { type: 'string', multiple: true, default: ['plain', 'k-bert', 'all-visible'] },
    senses: { type: 'string', default: '2' },
    substitutions: { type: 'string', default: '1500' },
    'per-label': { type: 'string', default: 'Infinity' },
    keep: { type: 'string' },
  },
});

const read = (set: string, split: string): LabelledPair[] =>
  readLines<{ premise: string; hypothesis: string; label: string }>(
    textFile(options, set, `${split}.jsonl.gz`),
  ).map(({ premise, hypothesis, label }) => ({ first: premise, second: hypothesis, label }));

/** At most `--per-label` pairs of each label. */
function sample(pairs: LabelledPair[]): LabelledPair[] {
  const seen: Record<string, number> = {};
  return createRandom(1)
    .shuffle(pairs)
    .filter(({ label }) => (seen[label] = (seen[label] ?? 0) + 1) <= Number(options['per-label']));
}

const snli = createRandom(1).shuffle(read('snli', 'test'));
const sets = {
  snli: snli.slice(0, SNLI_SAMPLE),
  snliSwaps: swapsIn(snli),
  ...(!options.tuning && { breakingNli: sample(read('breaking-nli', 'test')) }),
};
const wordNet = { kb: wordNetIndex(Number(options.senses)), relations: RELATIONS, linkingOnly: true };
const variants: Record<string, KnowledgeOptions> = {
  plain: {},
  'k-bert': wordNet,
  'all-visible': { ...wordNet, visibleMatrix: false },
};

const training = read('snli', 'dev');
const count = Number(options.substitutions);
const stages = {
  snli: training,
  substitutions: [
    ...substitutions(wordNet.kb, training, count),
    ...createRandom(1)
      .shuffle([...training])
      .slice(0, count),
  ],
};

/** The model after one more stage, which is trained unless it was kept. */
async function advance(model: KBert, variant: string, stage: string, pairs: LabelledPair[]): Promise<KBert> {
  const settings = trainingOf(options);
  const isFirst = stage === 'snli';
  const knowledge = variant === 'plain' && isFirst ? [] : [options.senses, RELATIONS];
  const recipe = [options.model, settings, knowledge, ...(isFirst ? [] : [count])];
  const kept = options.keep && join(options.keep, `${variant}-${deriveSeed(0, JSON.stringify(recipe))}`);
  if (kept && existsSync(kept)) {
    model.encoder.dispose();
    return new KBert(await openModel({ ...options, model: kept }), variants[variant]);
  }
  await model.trainClassifier(pairs, settings);
  if (kept) await writeCheckpoint(kept, model.encoder.toFiles());
  return model;
}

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
  let model = new KBert(await openModel(options), variants[variant]);
  for (const [stage, examples] of Object.entries(stages).filter(([, { length }]) => length > 0)) {
    model = await advance(model, variant, stage, examples);
    for (const [set, pairs] of Object.entries(sets))
      print({ variant, stage, set, ...(await measure(model, pairs)) });
  }
  print({ variant, backend: model.encoder.device.backend, ...trainingOf(options), ...costs() });
  model.encoder.dispose();
}
