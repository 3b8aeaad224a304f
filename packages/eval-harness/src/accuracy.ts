import { pathKey, shouldBeDeclined } from '@kbqa/kb-index';
import { shareOf, type Share } from './share.js';
import type { Trial } from './trial.js';

/** How often the top reading is right, whatever the verdict. Each share is of the questions whose label can tell. */
export interface Accuracies {
  /** By subject and path where they are labelled, and otherwise by answer set. */
  overall: Share;
  /** Equation 19, and the last row of Table 2. */
  subjectAndPath: Share;
  /** The same at mean weights: Table 2's "without BNN". */
  withoutSampling: Share;
  answerSet: Share;
  /** The mean of each labelled path's accuracy, so that common ones do not hide rare ones. */
  meanOverPredicates: number | null;
  predicates: number;
}

export function accuraciesOf(trials: Trial[]): Accuracies {
  const shareMarked = (mark: 'readingRight' | 'answersRight' | 'rightWithoutSampling'): Share =>
    shareOf(
      trials.filter((trial) => trial[mark] !== null),
      (trial) => trial[mark],
    );
  const byPath = new Map<string, { right: number; asked: number }>();
  for (const { label, readingRight } of trials) {
    if (readingRight === null) continue;
    const { right = 0, asked = 0 } = byPath.get(pathKey(label.path)) ?? {};
    byPath.set(pathKey(label.path), { right: right + Number(readingRight), asked: asked + 1 });
  }
  const sum = [...byPath.values()].reduce((total, { right, asked }) => total + right / asked, 0);
  return {
    overall: shareOf(
      trials.filter(({ label }) => !shouldBeDeclined(label)),
      ({ right }) => right,
    ),
    subjectAndPath: shareMarked('readingRight'),
    withoutSampling: shareMarked('rightWithoutSampling'),
    answerSet: shareMarked('answersRight'),
    meanOverPredicates: byPath.size > 0 ? sum / byPath.size : null,
    predicates: byPath.size,
  };
}
