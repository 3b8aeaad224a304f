import { checkFit, Trust, type CalibrationRow } from '@kbqa/answerer';
import { contextOf, isPair, labelFromAnswers, type PathInventory } from '@kbqa/candidate-gen';
import { InputError, type LabelledQuestion } from '@kbqa/kb-index';
import { foldsOf } from '@kbqa/uncertainty-metrics';
import { calibrationRows, certify, withDeclines } from './calibration.js';
import { planCurriculum } from './curriculum.js';
import { learn, type Course } from './learn.js';
import type { Lesson } from './lessons.js';
import { LONGEST_QUESTION, Model, type TrainingReport } from './model.js';
import { reporter } from './progress.js';
import { PRESETS, type Settings } from './settings.js';
import { priorCalibrator } from './signals.js';
import { splitLabelled } from './splits.js';
import type { TrainOptions } from './train-options.js';

/** Fewer labelled questions than this say too little for the confidence to be called calibrated. */
const LEAST_TO_CALIBRATE = 50;
const FOLDS = 3;
/** With no labels to learn from, the number of facts only breaks ties between namesakes. */
const TIE_BREAKING_PRIOR = 0.1;

export async function trainModel(options: TrainOptions): Promise<Model> {
  const { kb, onProgress } = options;
  if (kb.predicates.length === 0) throw new InputError('The knowledge base has no facts.');
  const settings = settingsOf(options);
  const skips = new Skips();
  const search = { hops: options.hops, onProgress: reporter('Finding paths to the answers', options) };
  const labelled = await labelFromAnswers(kb, options.train ?? [], search);
  const valid = await labelFromAnswers(kb, options.valid ?? [], search);
  checkFit(kb, valid);
  const { train, tuning, certificate } = splitLabelled(
    usable(labelled, options, skips),
    valid,
    settings.seed,
  );

  onProgress?.({ stage: 'Generating questions', done: 0 });
  const curriculum = await planCurriculum(train, settings, options);
  const course: Course = { settings, curriculum, train, tuning, stage: 'Training' };
  const crossValidated =
    tuning.length === 0 && train.length >= LEAST_TO_CALIBRATE ? await crossValidate(course, options) : [];
  const { inference, lessons, unreachable, epochs, validAccuracy } = await learn(course, options);
  for (const question of unreachable)
    skips.add('the question does not name its subject, or the subject lacks its path', question);

  onProgress?.({ stage: 'Calibrating', done: 0 });
  let trust = Trust.uncalibrated(priorCalibrator(settings));
  const rows = [...crossValidated, ...(await calibrationRows(inference, tuning))];
  if (rows.length > 0)
    trust = trust.calibratedOn(
      withDeclines(rows, await calibrationRows(inference, curriculum.heldOutDeclines)),
    );
  trust = await certify(inference, trust, certificate);

  const report: TrainingReport = {
    labelled: train.length,
    generated: curriculum.generated.length,
    skipped: skips.list(),
    epochs,
    validAccuracy,
    calibrated: trust.data.calibrated,
    certificateQuestions: certificate.length,
  };
  return new Model({ inference, trust, report, sharedWordings: sharedWordingsOf(lessons, curriculum.paths) });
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
    throw new InputError(`There is no preset "${preset}". Choose default or paper.`);
  const base = PRESETS[preset];
  const unasked = train.length === 0 ? TIE_BREAKING_PRIOR : base.factCountPrior;
  return {
    ...base,
    seed: seed ?? base.seed,
    epochs: epochs ?? base.epochs,
    factCountPrior: factCountPrior ? 1 : unasked,
    ...settings,
  };
}

class Skips {
  private readonly byReason = new Map<string, TrainingReport['skipped'][number]>();

  add(reason: string, { source }: LabelledQuestion): void {
    const skip = this.byReason.get(reason) ?? { reason, count: 0, firstSource: source };
    skip.count++;
    this.byReason.set(reason, skip);
  }

  list(): TrainingReport['skipped'] {
    return [...this.byReason.values()];
  }
}

function usable(
  questions: readonly LabelledQuestion[],
  { kb }: TrainOptions,
  skips: Skips,
): LabelledQuestion[] {
  const misfits = new Map(checkFit(kb, questions).map(({ question, reason }) => [question, reason]));
  return questions.filter((question) => {
    let reason = misfits.get(question);
    if (isPair(question)) reason = 'no path from a name in the question leads to just its answers';
    else if (question.subject === '' && question.path.length > 0) reason = 'the subject is missing';
    else if (question.question.trim() === '' || question.question.length > LONGEST_QUESTION.characters) {
      reason = 'the question is empty or too long';
    }
    if (reason) skips.add(reason, question);
    return !reason;
  });
}

/** Where no questions can be spared, each is judged by a network that was trained without it. */
async function crossValidate(course: Course, options: TrainOptions): Promise<CalibrationRow[]> {
  const rows: CalibrationRow[] = [];
  const folds = foldsOf(course.train.length, FOLDS, course.settings.seed);
  for (const [number, { train, test }] of folds.entries()) {
    const stage = `Cross-validating (${number + 1} of ${folds.length})`;
    const fold = { ...course, stage, train: train.map((row) => course.train[row]) };
    const { inference } = await learn(fold, { ...options, checkpoints: undefined });
    rows.push(
      ...(await calibrationRows(
        inference,
        test.map((row) => course.train[row]),
      )),
    );
    inference.dispose();
  }
  return rows;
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
