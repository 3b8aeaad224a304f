import { Trust } from '@kbqa/answerer';
import { contextOf, type PathInventory } from '@kbqa/candidate-gen';
import { InputError } from '@kbqa/kb-index';
import { foldsOf } from '@kbqa/uncertainty-metrics';
import { bayesianPupil } from './bayesian-pupil.js';
import { calibrate, certify, tryOut, type Trials } from './calibration.js';
import { planCurriculum, PLENTY_OF_LABELS } from './curriculum.js';
import { enrolKeqa } from './keqa-pupil.js';
import { prepareLabelled, Skips } from './labelled.js';
import { learn } from './learn.js';
import type { Lesson } from './lessons.js';
import { Model, type TrainingReport } from './model.js';
import type { Enrol } from './pupil.js';
import { packRecipe } from './recipe.js';
import { PRESETS, type Settings } from './settings.js';
import { priorCalibrator } from './signals.js';

import type { Course } from './textbook.js';
import type { TrainOptions } from './train-options.js';
import { readPretrained } from './word-vectors.js';

/** Fewer labelled questions than this say too little for the confidence to be called calibrated. */
const LEAST_TO_CALIBRATE = 50;
const FOLDS = 3;
/** With few labels the number of facts breaks ties between namesakes, and the encoders alone rule nothing out. */
const WITH_FEW_LABELS: Partial<Settings> = { factCountPrior: 0.1, shortlistMargin: null };

export async function trainModel(options: TrainOptions): Promise<Model> {
  const { kb, wordVectors, onProgress } = options;
  if (kb.predicates.length === 0) throw new InputError('The knowledge base has no facts.');
  const chosen = settingsOf(options);
  const enrol = chosen.keqa ? enrolKeqa(kb, chosen.keqa) : bayesianPupil;
  const skips = new Skips();
  const { train, tuning, certificate } = await prepareLabelled(options, chosen.seed, skips);

  onProgress?.({ stage: 'Generating questions', done: 0 });
  const curriculum = await planCurriculum(train, chosen, options);
  const texts = [...train, ...curriculum.generated].map(({ question }) => question);
  const pretrained = wordVectors && (await readPretrained(wordVectors, texts));
  const settings = pretrained ? { ...chosen, dimension: pretrained.dimension, stems: false } : chosen;
  const course: Course = { settings, curriculum, train, tuning, pretrained, stage: 'Training' };
  const crossValidated =
    tuning.length === 0 && train.length >= LEAST_TO_CALIBRATE
      ? await crossValidate(enrol, course, options)
      : [];
  const { inference, labelled, unreachable, epochs, validAccuracy } = await learn(enrol, course, options);
  for (const question of unreachable)
    skips.add('the question does not name its subject, or the subject lacks its path', question);

  onProgress?.({ stage: 'Calibrating', done: 0 });
  let trust: Trust;
  try {
    const trials = tuning.length > 0 ? [await tryOut(inference, tuning, course)] : crossValidated;
    trust = await certify(
      inference,
      calibrate(Trust.uncalibrated(priorCalibrator(settings)), trials),
      certificate,
    );
  } catch (error) {
    inference.dispose();
    throw error;
  }

  const report: TrainingReport = {
    labelled: train.length,
    generated: curriculum.generated.length,
    skipped: skips.list(),
    epochs,
    validAccuracy,
    calibrated: trust.data.calibrated,
    certificateQuestions: certificate.length,
  };
  const sharedWordings = sharedWordingsOf(labelled, curriculum.paths);
  return new Model({ inference, trust, report, sharedWordings, recipe: packRecipe(options, certificate) });
}

function settingsOf({
  preset = 'default',
  seed,
  epochs,
  factCountPrior,
  train = [],
  settings,
}: TrainOptions): Settings {
  if (!Object.hasOwn(PRESETS, preset))
    throw new InputError(`There is no preset "${preset}". Choose default, paper or keqa.`);
  const base = PRESETS[preset];
  // This counts the labels as given. The curriculum counts those that are left to train on, which may be fewer.
  const fewLabels = preset !== 'paper' && train.length < PLENTY_OF_LABELS;
  return {
    ...base,
    ...(fewLabels && WITH_FEW_LABELS),
    ...(factCountPrior && { factCountPrior: 1 }),
    seed: seed ?? base.seed,
    epochs: epochs ?? base.epochs,
    ...settings,
  };
}

/** Where no questions can be spared, each is judged by a network that was trained without it. */
async function crossValidate(enrol: Enrol, course: Course, options: TrainOptions): Promise<Trials[]> {
  const trials: Trials[] = [];
  const folds = foldsOf(course.train.length, FOLDS, course.settings.seed);
  for (const [number, { train, test }] of folds.entries()) {
    const stage = `Cross-validating (${number + 1} of ${folds.length})`;
    const fold = { ...course, stage, train: train.map((row) => course.train[row]) };
    const { inference } = await learn(enrol, fold, { ...options, checkpoints: undefined });
    const heldOut = test.map((row) => course.train[row]);
    trials.push(await tryOut(inference, heldOut, course).finally(() => inference.dispose()));
  }
  return trials;
}

function sharedWordingsOf(lessons: readonly Lesson[], paths: PathInventory): [number, number][] {
  const pathsOfWording = new Map<string, Set<number>>();
  for (const { question, sighting, meaning } of lessons) {
    if (!sighting || !meaning) continue;
    const wording = contextOf(question.words, sighting.mention).join(' ');
    pathsOfWording.set(
      wording,
      (pathsOfWording.get(wording) ?? new Set<number>()).add(paths.indexOf(meaning.path)),
    );
  }
  const pairs = new Map<string, [number, number]>();
  for (const shared of pathsOfWording.values()) {
    for (const a of shared) for (const b of shared) if (a < b) pairs.set(`${a} ${b}`, [a, b]);
  }
  return [...pairs.values()];
}
