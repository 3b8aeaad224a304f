import type { KnowledgeBase, Path, Value } from '@kbqa/kb-index';
import type { Outcome, Trial } from './trial.js';

export interface Example extends Pick<
  Trial,
  'predicted' | 'right' | 'status' | 'confidence' | 'uncertainty' | 'cause'
> {
  question: string;
  source: string | null;
  /** With no subject and no answers, the question should be declined. */
  expected: { subject: Value | null; path: Path; answers: readonly string[] };
}

/** A row of Table 5: the questions nearest one corner of Um against Ud. */
export interface Quadrant {
  model: 'low' | 'high';
  data: 'low' | 'high';
  examples: Example[];
}

const CONFIDENT_ERRORS = 20;
const EXAMPLES_IN_A_QUADRANT = 3;

export const mostConfidentWrong = <Marked extends Outcome>(trials: Marked[]): Marked[] =>
  trials
    .filter(({ right }) => !right)
    .sort((a, b) => b.confidence - a.confidence)
    .slice(0, CONFIDENT_ERRORS);

export const confidentErrors = (trials: Trial[], kb?: KnowledgeBase): Example[] =>
  mostConfidentWrong(trials.filter(({ predicted }) => predicted)).map((trial) => exampleOf(trial, kb));

export function quadrants(allTrials: Trial[], kb?: KnowledgeBase): Quadrant[] {
  const trials = allTrials.filter(({ predicted }) => predicted);
  const modelPlaces = placesOf(trials.map(({ uncertainty }) => uncertainty.model));
  const dataPlaces = placesOf(trials.map(({ uncertainty }) => uncertainty.data));
  const levels = ['low', 'high'] as const;
  const levelOf = (place: number) => (place > 0 ? 'high' : 'low');
  // The lesser of the two, so that a question comes first only when it is extreme in both.
  const depth = (index: number): number =>
    Math.min(Math.abs(modelPlaces[index]), Math.abs(dataPlaces[index]));
  return levels.flatMap((data) =>
    levels.map((model) => ({
      model,
      data,
      examples: [...trials.keys()]
        .filter((index) => levelOf(modelPlaces[index]) === model && levelOf(dataPlaces[index]) === data)
        .sort((a, b) => depth(b) - depth(a))
        .slice(0, EXAMPLES_IN_A_QUADRANT)
        .map((index) => exampleOf(trials[index], kb)),
    })),
  );
}

/** How many places each value lies above the median. Equal values share the lowest of their places. */
function placesOf(values: number[]): number[] {
  const places = new Map<number, number>();
  Float64Array.from(values)
    .sort()
    .forEach((value, place) => places.has(value) || places.set(value, place));
  return values.map((value) => (places.get(value) ?? 0) - (values.length - 1) / 2);
}

function exampleOf(trial: Trial, kb?: KnowledgeBase): Example {
  const { label, predicted, right, status, confidence, uncertainty, cause } = trial;
  const entity = kb?.entity(label.subject);
  const subject = kb && entity !== undefined ? kb.value(entity) : { id: label.subject, name: label.subject };
  return {
    question: label.question,
    source: label.source ?? null,
    expected: { subject: label.subject === '' ? null : subject, path: label.path, answers: label.answers },
    predicted,
    right,
    status,
    confidence,
    uncertainty,
    cause,
  };
}
