import type { Answer, Answerer, DiagnosableAnswerer, Diagnosis, Doubt, Progress } from '@kbqa/answerer';
import { isLabelledAs, type LabelledQuestion, type Path, type Value } from '@kbqa/kb-index';
import { causeOf, type Cause } from './cause.js';

/** What the figures of trust need to know of a question that was asked and marked, whatever the model. */
export interface Outcome<Kind extends string = string> extends Pick<
  Answer,
  'status' | 'confidence' | 'calibrated' | 'answerable'
> {
  doubt: Kind | null;
  right: boolean;
}

/** One question, asked and marked. It keeps no lists of values, which can be long. */
export interface Trial extends Outcome<Doubt>, Pick<Answer, 'uncertainty'> {
  label: LabelledQuestion;
  predicted: { subject: Value; path: Path } | null;
  /** By subject and path where the label has them, and otherwise by answers. Never true of a question to decline. */
  right: boolean;
  /** Each of these is null where the label or the answerer cannot tell. */
  readingRight: boolean | null;
  answersRight: boolean | null;
  rightWithoutSampling: boolean | null;
  cause: Cause | null;
  signals: Record<string, number>;
}

export interface RunOptions {
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
}

const BATCH_SIZE = 512;

export const isDiagnosable = (answerer: Answerer): answerer is DiagnosableAnswerer => 'diagnose' in answerer;

export function runTrials(
  answerer: Answerer,
  questions: readonly LabelledQuestion[],
  stage: string,
  options: RunOptions,
): Promise<Trial[]> {
  return inBatches(questions, { ...options, stage, size: BATCH_SIZE }, async (batch) => {
    if (isDiagnosable(answerer)) {
      const diagnoses = oneForEach(batch, await answerer.diagnose(batch));
      return batch.map((label, index) => markDiagnosis(label, diagnoses[index], answerer));
    }
    const answers = oneForEach(batch, await answerer.askMany(batch.map(({ question }) => question)));
    return batch.map((label, index) => mark(label, answers[index]));
  });
}

/** Progress is reported, and the signal heeded, between batches. */
export async function inBatches<Label, Marked>(
  questions: readonly Label[],
  { stage, size, onProgress, signal }: RunOptions & { stage: string; size: number },
  run: (batch: Label[]) => Promise<Marked[]>,
): Promise<Marked[]> {
  const trials: Marked[] = [];
  while (trials.length < questions.length) {
    signal?.throwIfAborted();
    trials.push(...(await run(questions.slice(trials.length, trials.length + size))));
    onProgress?.({ stage, done: trials.length, total: questions.length });
  }
  signal?.throwIfAborted();
  return trials;
}

export function oneForEach<Reply>(batch: readonly unknown[], replies: Reply[]): Reply[] {
  if (replies.length === batch.length) return replies;
  throw new Error(
    `The answerer gave ${replies.length} answers to ${batch.length} questions. It must give one for each.`,
  );
}

function mark(label: LabelledQuestion, answer: Answer): Trial {
  const { status, doubt, confidence, uncertainty, calibrated, answerable, readings } = answer;
  const top = readings.at(0);
  const readingRight = isLabelledReading(label, top && { subject: top.subject.id, path: top.path });
  const answersRight = label.answers.length > 0 ? sameAnswers(label.answers, top?.answers ?? []) : null;
  return {
    label,
    status,
    doubt,
    confidence,
    uncertainty,
    calibrated,
    answerable,
    predicted: top ? { subject: top.subject, path: top.path } : null,
    right: readingRight ?? answersRight ?? false,
    readingRight,
    answersRight,
    rightWithoutSampling: null,
    cause: null,
    signals: {},
  };
}

function markDiagnosis(label: LabelledQuestion, diagnosis: Diagnosis, answerer: DiagnosableAnswerer): Trial {
  const trial = mark(label, diagnosis.answer);
  trial.signals = diagnosis.signals;
  trial.rightWithoutSampling = isLabelledReading(label, diagnosis.withoutSampling);
  if (trial.readingRight === false) trial.cause = causeOf(label, diagnosis, answerer);
  return trial;
}

/** Equation 19. */
function isLabelledReading(
  label: LabelledQuestion,
  reading?: { subject: string; path: Path } | null,
): boolean | null {
  if (label.path.length === 0) return null;
  return reading ? isLabelledAs(label, reading.subject, reading.path) : false;
}

/** People write an answer as its id or as its name, in any case. */
function sameAnswers(expected: readonly string[], values: readonly Value[]): boolean {
  const wanted = new Set(expected.map((answer) => answer.toLowerCase()));
  const spellings = values.map(({ id, name }) => [id.toLowerCase(), name.toLowerCase()]);
  const given = new Set(spellings.flat());
  return (
    spellings.every((value) => value.some((spelling) => wanted.has(spelling))) &&
    [...wanted].every((answer) => given.has(answer))
  );
}
