// Measures KEQA on one data set, and prints a line of JSON for each figure.
// Usage: keqa.ts --data DIR [--model DIR] [--default-model DIR] [--split valid|test] [--threads N]
//        [--parts quality,speed,terms,mixed,unseen,plain] [--labels N]
// Without --model or --default-model it trains that model. The part "plain" trains one more, and "unseen" two more on
// --labels questions.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { readFolder } from '@kbqa/answerer/node';
import { evaluate } from '@kbqa/eval-harness';
import { pathKey, type LabelledQuestion } from '@kbqa/kb-index';
import { chooseWeights, scoreTrial, TERMS } from '@kbqa/keqa';
import { keqaTrials, openModel, PRESETS, recipeOf, type Preset } from '@kbqa/pipeline';
import { createKernels } from '@kbqa/simd-kernels';
import { createRandom } from '@kbqa/training';
import { open, train, type KbqaModel } from 'kbqa';
import { readSplit, timeAsking } from './asking.js';
import { kbqa, print } from './command.js';

const { values: options } = parseArgs({
  options: {
    data: { type: 'string' },
    model: { type: 'string' },
    'default-model': { type: 'string' },
    split: { type: 'string', default: 'test' },
    parts: { type: 'string', default: 'quality,speed,terms,mixed,unseen,plain' },
    labels: { type: 'string', default: '20000' },
    threads: { type: 'string', default: '2' },
  },
});
const { data = '' } = options;
if (!data) throw new Error('Give a data set folder with --data.');
const threads = Number(options.threads);
const UNSEEN_SHARE = 0.1;
const KEQA_SHARES = [0, 0.1, 0.2, 0.3, 0.5, 0.7, 1];

const scratch = mkdtempSync(join(tmpdir(), 'kbqa-keqa-'));
const valid = await readSplit(data, 'valid');
const test = options.split === 'valid' ? valid : await readSplit(data, 'test');
const textsOf = (labels: readonly LabelledQuestion[]) => labels.map(({ question }) => question);

function trained(preset: Preset): string {
  const out = join(scratch, preset);
  const { seconds, peakMB } = kbqa(['train', data, '--preset', preset, '--threads', threads, '--out', out]);
  print({ preset, trainSeconds: seconds, peakMB });
  return out;
}
let folder = options.model;
const keqaFolder = (): string => (folder ??= trained('keqa'));

async function quality(): Promise<void> {
  const keqa = await open(keqaFolder(), { threads });
  const { accuracy, accuracies, auroc, ece, hindsight, certified } = await evaluate(keqa, test);
  print({ accuracy, withoutSampling: accuracies.withoutSampling.value, auroc, ece, hindsight, certified });
  keqa.close();
}

/** With TransE's own predicate vectors, and regression alone. */
async function plain(): Promise<void> {
  const settings = { keqa: { ...PRESETS.keqa.keqa!, spread: 0, contrast: null } };
  const model = await train(data, { preset: 'keqa', settings, threads });
  const { accuracy, auroc, ece } = await evaluate(model, test);
  print({ variant: 'plain', accuracy, auroc, ece });
  model.close();
}

async function speed(): Promise<void> {
  print(await timeAsking(keqaFolder(), threads, textsOf(valid.slice(0, 2000)), textsOf(test.slice(-2000))));
}

async function terms(): Promise<void> {
  const kernels = await createKernels();
  const { files } = await readFolder(keqaFolder());
  const keqa = await openModel(files, { kernels });
  // The questions that certify error rates choose nothing.
  const certifying = new Set(textsOf(recipeOf(files).certificate));
  const tuning = valid.filter(({ question }) => !certifying.has(question));
  const [choosing, scored] = [await keqaTrials(keqa, tuning), await keqaTrials(keqa, test)];
  const { hiding, keqa: settings } = keqa.settings;
  print({ chosen: settings!.weights });
  const variants = [
    ...TERMS.map((term, at) => ({ variant: `up to ${term}`, terms: TERMS.slice(0, at + 1) })),
    ...TERMS.map((term) => ({ variant: `without ${term}`, terms: TERMS.filter((other) => other !== term) })),
  ];
  // The shared priors also judge the mention, so they hide what the name term can do.
  for (const priors of [true, false]) {
    const [chooseOn, scoreOn] = [choosing, scored].map((trials) =>
      priors ? trials : trials.map((trial) => ({ ...trial, priors: trial.priors.map(() => 0) })),
    );
    for (const { variant, terms } of variants) {
      const weights = await chooseWeights(chooseOn, { kernels, hiding, terms, start: settings!.weights });
      const right = scoreOn.filter((trial) => {
        const scores = scoreTrial(trial, weights);
        return trial.right.includes(scores.indexOf(Math.max(...scores)));
      });
      print({ priors, variant, accuracy: right.length / test.length, weights });
    }
  }
}

type Pair = [standard: KbqaModel, keqa: KbqaModel];

/** For each question, the probability of each reading that a model lists. */
async function readingsOf(
  model: KbqaModel,
  labels: readonly LabelledQuestion[],
): Promise<Map<string, number>[]> {
  return (await model.askMany(textsOf(labels))).map(
    ({ readings }) =>
      new Map(
        readings.map(({ subject, path, probability }) => [pathKey([subject.id, ...path]), probability]),
      ),
  );
}

/** The accuracy of a weighted mean of the two models' probabilities, for each share that KEQA may have in it. */
async function mix(models: Pair, labels: readonly LabelledQuestion[]): Promise<object> {
  const [first, second] = [await readingsOf(models[0], labels), await readingsOf(models[1], labels)];
  const accuracyAt = (share: number): number =>
    labels.filter(({ subject, path }, at) => {
      const mean = (key: string) =>
        (1 - share) * (first[at].get(key) ?? 0) + share * (second[at].get(key) ?? 0);
      const keys = [...(share < 1 ? first[at].keys() : []), ...second[at].keys()];
      return keys.sort((a, b) => mean(b) - mean(a))[0] === pathKey([subject, ...path]);
    }).length / labels.length;
  return { questions: labels.length, byKeqaShare: KEQA_SHARES.map((share) => [share, accuracyAt(share)]) };
}

async function mixed(): Promise<void> {
  const standard = options['default-model'] ?? trained('default');
  const models: Pair = [await open(standard, { threads }), await open(keqaFolder(), { threads })];
  print({ mixed: 'valid', ...(await mix(models, valid)) });
  for (const model of models) model.close();
}

async function unseen(): Promise<void> {
  const all = await readSplit(data, 'train');
  const paths = createRandom(1).shuffle([...new Set(all.map(({ path }) => pathKey(path)))]);
  const heldOut = new Set(paths.slice(0, UNSEEN_SHARE * paths.length));
  const isUnseen = ({ path }: LabelledQuestion): boolean => heldOut.has(pathKey(path));
  const seen = (labels: readonly LabelledQuestion[]) => labels.filter((label) => !isUnseen(label));
  const shared = { threads, questions: seen(all).slice(0, Number(options.labels)), valid: seen(valid) };
  const models: Pair = [await train(data, shared), await train(data, { ...shared, preset: 'keqa' })];
  for (const [split, labels] of new Map([
    ['valid', valid],
    [options.split, test],
  ]))
    print({ unseen: split, predicates: heldOut.size, ...(await mix(models, labels.filter(isUnseen))) });
  for (const model of models) model.close();
}

const PARTS: Partial<Record<string, () => Promise<void>>> = { quality, speed, terms, mixed, unseen, plain };
try {
  for (const name of options.parts.split(',')) {
    const part = PARTS[name];
    if (!part) throw new Error(`There is no part "${name}". Choose from ${Object.keys(PARTS).join(', ')}.`);
    await part();
  }
} finally {
  rmSync(scratch, { recursive: true });
}
