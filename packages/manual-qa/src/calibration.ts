import { isRightAnswer, type ManualQuestion, type Progress, type Trust } from '@kbqa/answerer';
import { words } from '@kbqa/kb-index';
import { contentOf } from './content.js';
import type { Draft } from './draft.js';
import { typeOfWhole } from './join-parts.js';
import { signalsOf } from './signals.js';
import { isAnswerable } from './verdict.js';

export interface Listeners {
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
}

/** The calibrator has few weights and a good prior, while a certificate wants all the questions it can get. */
const CALIBRATING_SHARE = 1 / 3;
const MOST_CALIBRATING = 300;
/** Fewer say too little for the confidence to be called calibrated, so they all go to the certificate. */
const LEAST_TO_CALIBRATE = 50;

/** Labelled questions nearly all have an answer. Fitted on them alone, a calibrator would forget how to decline. */
const OFF_TOPIC = [
  'How do I prune an apple tree?',
  'What time does the museum open?',
  'Can I bring a dog on the ferry?',
  'How many strings does a cello have?',
  'Why does bread go stale?',
  'Where do I renew my passport?',
  'How do I replace the sail on my boat?',
  'What is the maximum height of a giraffe?',
];
const OFF_TOPIC_SHARE = 0.1;

export const questionKey = (question: string): string => words(question).join(' ');

/** An order that neither the file's order nor the answers decide. FNV-1a. */
const lotOf = (text: string): number =>
  [...text].reduce(
    (hash, character) => Math.imul(hash ^ character.codePointAt(0)!, 16777619) >>> 0,
    2166136261,
  );

/** Fits the confidence on some of the questions, and certifies error rates on the others. */
export async function calibrate(
  prior: Trust,
  labels: readonly ManualQuestion[],
  draftsOf: (question: string) => Promise<Draft[]>,
  { onProgress, signal }: Listeners,
): Promise<Trust> {
  // A repeated question would be counted as fresh evidence.
  const distinct = [...new Map(labels.map((label) => [questionKey(label.question), label]))]
    .sort(([a], [b]) => lotOf(a) - lotOf(b))
    .map(([, label]) => label);
  if (distinct.length === 0) return prior;

  const all = [...distinct, ...OFF_TOPIC.map((question) => ({ question, relevant: [], answers: [] }))];
  const trials = [];
  for (const label of all) {
    signal?.throwIfAborted();
    const drafts = await draftsOf(label.question);
    trials.push({
      signals: drafts.map(({ signs }) => signalsOf(signs)),
      answerable: drafts.every(isAnswerable),
      right: isRight(drafts, label),
    });
    onProgress?.({ stage: 'Calibrating', done: trials.length, total: all.length });
  }

  const count =
    distinct.length < LEAST_TO_CALIBRATE
      ? 0
      : Math.min(Math.ceil(distinct.length * CALIBRATING_SHARE), MOST_CALIBRATING);
  const [fitting, heldOut, offTopic] = [
    trials.slice(0, count),
    trials.slice(count, distinct.length),
    trials.slice(distinct.length),
  ];
  const rowsOf = (part: typeof fitting, weight: number) =>
    part.flatMap(({ signals, right }) =>
      signals.length === 1 ? { signals: signals[0], right, weight } : [],
    );
  const trust =
    count === 0
      ? prior
      : prior.calibratedOn([
          ...rowsOf(fitting, 1),
          ...rowsOf(offTopic, (OFF_TOPIC_SHARE * count) / offTopic.length),
        ]);
  const outcomes = heldOut
    .filter(({ answerable }) => answerable)
    .map(({ signals, right }) => ({
      confidence: Math.min(...signals.map((each) => trust.confidence(each))),
      right,
    }));
  return trust.certifiedBy(outcomes, heldOut.length);
}

function isRight(drafts: readonly Draft[], label: ManualQuestion): boolean {
  const readings = drafts.flatMap(({ reading }) => reading ?? []);
  if (readings.length < drafts.length) return false;
  const text = readings.map((reading) => contentOf(reading).text).join('\n\n');
  return isRightAnswer({ type: typeOfWhole(readings), text, sources: drafts[0].sources }, label);
}
