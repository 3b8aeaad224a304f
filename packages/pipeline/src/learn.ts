import { shouldBeDeclined, type LabelledQuestion } from '@kbqa/kb-index';
import { deriveSeed, fit } from '@kbqa/training';
import { Inference } from './inference.js';
import { Network } from './network.js';
import { PathBank } from './path-bank.js';
import { addBonuses, dotsAtMean } from './sampling.js';
import { textbookOf, type Course, type Textbook } from './textbook.js';
import type { TrainOptions } from './train-options.js';
import { trainingStep } from './training-step.js';
import { startEmbedding, trainVectors } from './word-vectors.js';

/** A small set takes smaller batches, and then more epochs, to get this many updates. */
const LEAST_UPDATES = 400;
const SMALLEST_BATCH = 8;
const PATIENCE = 2;

export interface Learned extends Pick<Textbook, 'labelled' | 'unreachable'> {
  inference: Inference;
  epochs: number;
  validAccuracy: number | null;
}

/** Trains one network on one course. */
export async function learn(course: Course, options: TrainOptions): Promise<Learned> {
  const { settings, curriculum, stage } = course;
  const { kb, kernels, checkpoints, onProgress, signal } = options;
  const textbook = await textbookOf(course, options);
  const { reader, vocabulary, texts, pathIds, examples, labelled, unreachable } = textbook;
  const questions = [...course.train, ...curriculum.generated];
  const adviser = await options.trainAdviser?.({
    kb,
    questions,
    paths: curriculum.paths.paths,
    glossary: curriculum.glossary,
  });

  const fullBatch = Math.ceil((examples.length * settings.epochs) / LEAST_UPDATES);
  const batchSize = Math.max(SMALLEST_BATCH, Math.min(settings.batchSize, fullBatch));
  const epochs =
    options.epochs ?? Math.max(settings.epochs, Math.ceil((LEAST_UPDATES * batchSize) / examples.length));

  const network = new Network(kernels, settings, vocabulary);
  try {
    if (course.pretrained) startEmbedding(network, course.pretrained);
    else if (settings.wordVectors === 'glove')
      startEmbedding(network, await trainVectors(network, texts, options));

    const result = await fit({
      ...{ kernels, examples, epochs, batchSize, checkpoints, signal },
      parameters: network.parameters,
      optimiser: settings.optimiser,
      seed: settings.seed,
      patience: PATIENCE,
      fingerprint: checkpoints && fingerprintOf(network, textbook),
      step: (batch, seed) => trainingStep(network, pathIds, batch, seed),
      validate: course.tuning.length > 0 ? () => accuracyOf(network, textbook, course.tuning) : undefined,
      onWeightsChanged: () => network.refresh(),
      onProgress: ({ done, total, epoch, score }) => {
        const accuracy = score === undefined ? '' : `, valid accuracy ${(100 * score).toFixed(1)}%`;
        onProgress?.({ stage, done, total, detail: `epoch ${epoch}${accuracy}` });
      },
    });
    const bank = new PathBank(network, pathIds.length, settings.samples).encode(pathIds);
    const inference = new Inference(reader, network, bank, adviser);
    const validAccuracy = result.history.at(result.bestEpoch - 1)?.score ?? null;
    return { inference, labelled, unreachable, epochs: result.epochs, validAccuracy };
  } catch (error) {
    network.dispose();
    throw error;
  }
}

/** The share of questions whose best cell at mean weights is right, or that are rightly declined. */
function accuracyOf(
  network: Network,
  { pathIds, tuning: examples }: Textbook,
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
function fingerprintOf({ settings, vocabulary, embedding }: Network, { examples, tuning }: Textbook): string {
  let digest = 0;
  const absorb = (values: ArrayLike<number>): void => {
    for (let at = 0; at < values.length; at++) digest = (Math.imul(digest, 31) + values[at] * 1024) | 0;
  };
  absorb(embedding.values);
  for (const { contexts, cells, features, priors, right } of [...examples, ...tuning].filter(
    (each) => each !== undefined,
  )) {
    [...contexts, cells.paths, features, priors, right].forEach(absorb);
  }
  return JSON.stringify([settings, deriveSeed(0, vocabulary.tokens.join(' ')), digest]);
}
