// Trains on one data set, scores the model on its test questions, and prints a line of JSON.
// Usage: quality.ts --data DIR [--labels all|pairs|N] [--preset NAME] [--no-lexicon] [--encoder NAME]
//        [--settings JSON] [--split valid|test] [--decline FILE]... [--draw N] [--out DIR]
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { evaluate } from '@kbqa/eval-harness';
import { readQuestions } from '@kbqa/eval-harness/node';
import { createRandom } from '@kbqa/training';
import { train, type LabelledQuestion, type TrainOptions } from 'kbqa';
import { readSplit } from './asking.js';
import { print } from './command.js';
import { ADDED_WORDS, withAddedWords, withTypo } from './perturb.js';

const { values: options } = parseArgs({
  allowNegative: true,
  options: {
    data: { type: 'string' },
    labels: { type: 'string', default: 'all' },
    preset: { type: 'string', default: 'default' },
    lexicon: { type: 'boolean', default: true },
    encoder: { type: 'string' },
    settings: { type: 'string', default: '{}' },
    split: { type: 'string', default: 'test' },
    decline: { type: 'string', multiple: true, default: [] },
    threads: { type: 'string', default: '2' },
    out: { type: 'string' },
    draw: { type: 'string', default: '1' },
  },
});
const { data, labels, lexicon, encoder, out } = options;
if (!data) throw new Error('Give a data set folder with --data.');
const random = createRandom(Number(options.draw));

async function labelsOf(split: 'train' | 'valid', folder: string): Promise<LabelledQuestion[]> {
  const all = await readSplit(folder, split);
  if (labels === 'all') return all;
  if (labels === 'pairs') return all.map((each) => ({ ...each, subject: '', path: [] }));
  return split === 'train' ? random.shuffle(all).slice(0, Number(labels)) : [];
}

const [questions, valid] = [await labelsOf('train', data), await labelsOf('valid', data)];
const start = performance.now();
const model = await train(data, {
  ...{ questions, valid, lexicon, encoder, out, threads: Number(options.threads) },
  preset: options.preset as TrainOptions['preset'],
  settings: JSON.parse(options.settings) as TrainOptions['settings'],
});
const trainSeconds = (performance.now() - start) / 1000;

const test = await readSplit(data, options.split === 'valid' ? 'valid' : 'test');
const result = await evaluate(model, test, {
  fitOn: options.split === 'test' && valid.length > 1000 ? valid : undefined,
});
const answers = await model.askMany(test.map(({ question }) => question));
const answered = answers.filter(({ status }) => status === 'answered');

/** Judges by the answers alone, as a person who asks would. */
const verdictsOn = async (some: readonly LabelledQuestion[]) =>
  (
    await evaluate(
      model,
      some.map((each) => ({ ...each, subject: '', path: [] })),
    )
  ).verdicts;

const misspelt = test.flatMap((label) => {
  const question = withTypo(label, model.kb.names.spellings(model.kb.entity(label.subject) ?? 0), random);
  return question === undefined ? [] : [{ clean: label, typo: { ...label, question } }];
});
const accuracyOf = async (some: LabelledQuestion[]) => (await evaluate(model, some)).accuracy ?? 0;
const answeredWithAddedWords: Record<string, number> = {};
for (const [kind, words] of Object.entries(ADDED_WORDS)) {
  const changed = await model.askMany(answered.map((answer) => withAddedWords(answer, words, random)));
  answeredWithAddedWords[kind] =
    changed.filter(({ status }) => status === 'answered').length / changed.length;
}

const declining: Record<string, object> = {};
for (const file of options.decline) {
  const { toDecline, answered, answeredRight } = await verdictsOn(await readQuestions(file));
  const wrong = (answered.count - answeredRight.count) / answered.of;
  const { value, of } = toDecline.notAnsweredNamingEntity;
  declining[basename(file)] = {
    notAnswered: 1 - (answered.value ?? 0),
    wrong,
    namingEntity: { of, notAnswered: value },
  };
}

const byAnswers = await verdictsOn(test);
const aurocs = (detection: typeof result.misclassification) =>
  detection && Object.fromEntries(detection.rows.map(({ name, auroc }) => [name, auroc.value]));
print({
  ...{ ...options, data: basename(data), decline: undefined, out: undefined, trainSeconds },
  accuracy: result.accuracy,
  withoutSampling: result.accuracies.withoutSampling.value,
  meanOverPredicates: result.accuracies.meanOverPredicates,
  answerSet: result.accuracies.answerSet.value,
  ...{
    auroc: result.auroc,
    aupr: result.aupr,
    ece: result.ece,
    hindsight: result.hindsight,
    certified: result.certified,
  },
  answeredRight: result.verdicts.answeredRight.value,
  byAnswers: {
    answeredRight: byAnswers.answeredRight.value,
    wrongAmongAnswered: byAnswers.errorAmongAnswered.value,
  },
  misclassification: aurocs(result.misclassification),
  causeOfError: { ...aurocs(result.causeOfError), ...result.causeOfError?.counts },
  lostToTypo:
    (await accuracyOf(misspelt.map(({ clean }) => clean))) -
    (await accuracyOf(misspelt.map(({ typo }) => typo))),
  answeredWithAddedWords,
  declining,
});
model.close();
