import { shouldBeDeclined, type LabelledQuestion } from '@kbqa/kb-index';
import { deriveSeed, fit } from '@kbqa/training';
import { Inference } from './inference.js';
import type { Enrol, Pupil, Scored } from './pupil.js';
import type { Settings } from './settings.js';
import { textbookOf, type Course, type Textbook } from './textbook.js';
import type { TrainOptions } from './train-options.js';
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

/** Trains one scorer on one course. */
export async function learn(enrol: Enrol, course: Course, options: TrainOptions): Promise<Learned> {
  const { settings, curriculum, stage, tuning } = course;
  const { kb, kernels, checkpoints, onProgress, signal } = options;
  const textbook = await textbookOf(course, options);
  const { reader, texts, labelled, unreachable } = textbook;
  const questions = [...course.train, ...curriculum.generated];
  const adviser = await options.trainAdviser?.({
    kb,
    questions,
    paths: curriculum.paths.paths,
    glossary: curriculum.glossary,
  });

  const pupil = await enrol(textbook, course, options);
  try {
    const { examples, parameters } = pupil;
    const fullBatch = Math.ceil((examples.length * settings.epochs) / LEAST_UPDATES);
    const batchSize = Math.max(SMALLEST_BATCH, Math.min(settings.batchSize, fullBatch));
    const epochs =
      options.epochs ?? Math.max(settings.epochs, Math.ceil((LEAST_UPDATES * batchSize) / examples.length));

    if (course.pretrained) startEmbedding(pupil, course.pretrained);
    else if (settings.wordVectors === 'glove')
      startEmbedding(pupil, await trainVectors(pupil.vocabulary, texts, settings, options));

    const result = await fit({
      ...{ kernels, parameters, examples, epochs, batchSize, checkpoints, signal },
      optimiser: settings.optimiser,
      seed: settings.seed,
      patience: PATIENCE,
      fingerprint: checkpoints && fingerprintOf(pupil, textbook, settings),
      step: (batch, seed) => pupil.step(batch, seed),
      validate: tuning.length > 0 ? () => accuracyOf(pupil.scoreTuning(), tuning) : undefined,
      onProgress: ({ done, total, epoch, score }) => {
        const accuracy = score === undefined ? '' : `, valid accuracy ${(100 * score).toFixed(1)}%`;
        onProgress?.({ stage, done, total, detail: `epoch ${epoch}${accuracy}` });
      },
    });
    const inference = new Inference(reader, await pupil.finish(), adviser);
    const validAccuracy = result.history.at(result.bestEpoch - 1)?.score ?? null;
    return { inference, labelled, unreachable, epochs: result.epochs, validAccuracy };
  } catch (error) {
    pupil.dispose();
    throw error;
  }
}

/** The share of questions whose best cell at mean weights is right, or that are rightly declined. */
function accuracyOf(questions: readonly (Scored | undefined)[], labels: readonly LabelledQuestion[]): number {
  const right = questions.filter((question, at) => {
    const scores = question?.scores ?? [];
    const best = scores.reduce((most, score) => Math.max(most, score), -Infinity);
    return shouldBeDeclined(labels[at]) ? best < 0 : question?.right.includes(scores.indexOf(best));
  });
  return right.length / questions.length;
}

/** Differs when anything that training starts from differs, so that only the same run resumes. */
function fingerprintOf(pupil: Pupil, { examples, tuning }: Textbook, settings: Settings): string {
  let digest = 0;
  const absorb = (values: ArrayLike<number>): void => {
    for (let at = 0; at < values.length; at++) digest = (Math.imul(digest, 31) + values[at] * 1024) | 0;
  };
  absorb(pupil.embedding.values);
  for (const values of pupil.sources?.() ?? []) absorb(values);
  for (const { contexts, cells, features, priors, right } of [...examples, ...tuning].filter(
    (each) => each !== undefined,
  )) {
    [...contexts, cells.paths, features, priors, right].forEach(absorb);
  }
  return JSON.stringify([settings, deriveSeed(0, pupil.vocabulary.tokens.join(' ')), digest]);
}
