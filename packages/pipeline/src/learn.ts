import { Vocabulary } from '@kbqa/bayesian-bilstm/fused';
import { contextOf, QuestionReader, Usage } from '@kbqa/candidate-gen';
import { InputError, shouldBeDeclined, type LabelledQuestion } from '@kbqa/kb-index';

import { createRandom, deriveSeed, fit } from '@kbqa/training';
import type { Curriculum } from './curriculum.js';
import { pathTokens, tokensOf } from './encoding.js';
import { examplesOf } from './examples.js';
import { Inference } from './inference.js';
import { lessonsOf, variationsOf, type Lesson } from './lessons.js';
import { Network } from './network.js';
import { PathBank } from './path-bank.js';
import { reporter } from './progress.js';
import { addBonuses, dotsAtMean } from './sampling.js';
import type { Settings } from './settings.js';
import type { TrainOptions } from './train-options.js';
import { trainingStep, type Example } from './training-step.js';
import { startEmbedding, trainVectors, type Pretrained } from './word-vectors.js';

/** Few labelled questions are repeated, up to this many times, so that generated ones do not drown them. */
const MOST_REPEATS = 6;
/** A small set takes more epochs, and smaller batches, to get this many updates. */
const LEAST_UPDATES = 400;
const PATIENCE = 2;

export interface Course {
  settings: Settings;
  curriculum: Curriculum;
  train: readonly LabelledQuestion[];
  tuning: readonly LabelledQuestion[];
  pretrained?: Pretrained;
  /** What progress calls this run. */
  stage: string;
}

export interface Learned {
  inference: Inference;
  lessons: Lesson[];
  /** Labelled questions whose meaning is not among their candidates. */
  unreachable: LabelledQuestion[];
  epochs: number;
  validAccuracy: number | null;
}

/** Trains one network on one set of questions. */
export async function learn(course: Course, options: TrainOptions): Promise<Learned> {
  const { settings, curriculum, stage } = course;
  const { kb, kernels, candidateGenerator, onProgress, signal } = options;
  const { paths, glossary, pools } = curriculum;
  const random = createRandom(deriveSeed(settings.seed, 'lessons'));
  const usage = new Usage();
  const reader = new QuestionReader(kb, { ...settings, paths, glossary, usage, candidateGenerator });

  const labelled = await lessonsOf(course.train, reader, true);
  const originals = [...labelled, ...(await lessonsOf(curriculum.generated, reader, false))];
  for (const { sighting } of originals) if (sighting) usage.record(sighting);
  const lessons = [...originals, ...(pools ? variationsOf(originals, pools, random) : [])];
  for (const { question, sighting } of lessons) if (sighting) reader.sightings.set(question, sighting);

  const tokensOfPaths = pathTokens(paths.paths, kb, settings);
  const texts = originals.map(({ question, sighting }) => {
    const tokens = tokensOf(question, settings);
    return sighting && settings.matching !== 'n-gram' ? contextOf(tokens, sighting.mention) : tokens;
  });
  const vocabulary = Vocabulary.count(texts, { minCount: 2, always: tokensOfPaths.flat() });
  const pathIds = tokensOfPaths.map((tokens) => vocabulary.ids(tokens));

  const reading = reporter('Reading questions', options);
  const read = await examplesOf(lessons, { reader, vocabulary, settings, random, onProgress: reading });
  const repeats = Math.max(
    1,
    Math.min(MOST_REPEATS, Math.floor(curriculum.generated.length / 4 / labelled.length)),
  );
  const examples = lessons.flatMap(({ meaning, label }, at) => {
    const example = read[at];
    // A real question whose subject is not found is a true case of "none of these". A generated one is not.
    const usable =
      example && (example.right.length > 0 || (settings.none && (label !== undefined || !meaning)));
    return usable ? new Array<Example>(label ? repeats : 1).fill(example) : [];
  });
  if (!examples.some(({ right }) => right.length > 0)) {
    throw new InputError(
      'No question names its subject, so there is nothing to learn. Check that the entities have names.',
      { file: course.train.at(0)?.source },
    );
  }
  const tuning = await examplesOf(await lessonsOf(course.tuning, reader, true), {
    reader,
    vocabulary,
    settings,
  });

  const questions = [...course.train, ...curriculum.generated];
  const adviser = await options.trainAdviser?.({ kb, paths: paths.paths, glossary, questions });

  const network = new Network(kernels, settings, vocabulary);
  try {
    const vectors =
      course.pretrained ??
      (settings.wordVectors === 'glove' && (await trainVectors(network, texts, options)));
    if (vectors) startEmbedding(network, vectors);
    const batchSize = Math.max(
      8,
      Math.min(settings.batchSize, Math.ceil((examples.length * settings.epochs) / LEAST_UPDATES)),
    );
    const epochs =
      options.epochs ?? Math.max(settings.epochs, Math.ceil((LEAST_UPDATES * batchSize) / examples.length));
    const result = await fit({
      ...{ kernels, examples, epochs, batchSize, signal, patience: PATIENCE },
      parameters: network.parameters,
      optimiser: settings.optimiser,
      seed: settings.seed,
      checkpoints: options.checkpoints,
      fingerprint:
        options.checkpoints &&
        fingerprintOf(network, [...examples, ...tuning.filter((example) => example !== undefined)]),
      step: (batch, seed) => trainingStep(network, pathIds, batch, seed),
      validate: tuning.length > 0 ? () => accuracyOf(network, pathIds, tuning, course.tuning) : undefined,
      onWeightsChanged: () => network.refresh(),
      onProgress: ({ done, total, epoch, score }) => {
        const accuracy = score === undefined ? '' : `, valid accuracy ${(100 * score).toFixed(1)}%`;
        onProgress?.({ stage, done, total, detail: `epoch ${epoch}${accuracy}` });
      },
    });
    return {
      inference: new Inference(
        reader,
        network,
        new PathBank(network, pathIds.length, settings.samples).encode(pathIds),
        adviser,
      ),
      lessons: labelled,
      unreachable: labelled.flatMap(({ label, meaning }, at) =>
        label && meaning && !read[at]?.right.length ? [label] : [],
      ),
      epochs: result.epochs,
      validAccuracy: result.history.at(result.bestEpoch - 1)?.score ?? null,
    };
  } catch (error) {
    network.dispose();
    throw error;
  }
}

/** The share of questions whose best cell at mean weights is right, or that are rightly declined. */
function accuracyOf(
  network: Network,
  pathIds: readonly number[][],
  examples: readonly (Example | undefined)[],
  labels: readonly LabelledQuestion[],
): number {
  const bank = new PathBank(network, pathIds.length, 0).encode(pathIds);
  const inputs = examples.filter((example) => example !== undefined);
  const scored = addBonuses(network, inputs, dotsAtMean(network, bank, inputs));
  bank.dispose();
  let next = 0;
  const right = examples.filter((example, at) => {
    const scores = example ? scored[next++].scores : [];
    const best = scores.reduce((most, score) => Math.max(most, score), -Infinity);
    return shouldBeDeclined(labels[at]) ? best < 0 : example?.right.includes(scores.indexOf(best));
  });
  return right.length / examples.length;
}

/** Differs when anything that training starts from differs, so that only the same run resumes. */
function fingerprintOf({ settings, vocabulary, embedding }: Network, examples: readonly Example[]): string {
  let digest = 0;
  const absorb = (values: ArrayLike<number>): void => {
    for (let at = 0; at < values.length; at++) digest = (Math.imul(digest, 31) + values[at] * 1024) | 0;
  };
  absorb(embedding.values);
  for (const { contexts, cells, features, priors, right } of examples)
    [...contexts, cells.paths, features, priors, right].forEach(absorb);
  return JSON.stringify([settings, deriveSeed(0, vocabulary.tokens.join(' ')), digest]);
}
