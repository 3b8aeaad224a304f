import { checkSameLength } from './checks.js';

export type Scores = ArrayLike<number>;

/** True or 1 for the positive class. When the scores are confidences, that is a right answer. */
export type Labels = ArrayLike<boolean | number>;

/** What each distinct score would accept as a threshold, from the highest down. Ties are never split. */
export interface Ranking {
  thresholds: Float64Array;
  /** How many score at least the threshold. */
  accepted: Int32Array;
  /** How many of those are negative. */
  errors: Int32Array;
}

export function rank(scores: Scores, labels: Labels): Ranking {
  checkSameLength('scores', scores, labels);
  const order = isDescending(scores) ? undefined : descendingOrder(scores);
  const thresholds = new Float64Array(scores.length);
  const accepted = new Int32Array(scores.length);
  const errors = new Int32Array(scores.length);
  let last = -1;
  let previous = NaN;
  let errorsSoFar = 0;
  for (let place = 0; place < scores.length; place++) {
    const index = order ? order[place] : place;
    const score = scores[index];
    // Ties come at random in a resample, so a branch here would be slow.
    last += Number(score !== previous);
    thresholds[last] = previous = score;
    if (!labels[index]) errorsSoFar++;
    accepted[last] = place + 1;
    errors[last] = errorsSoFar;
  }
  const steps = last + 1;
  return {
    thresholds: thresholds.subarray(0, steps),
    accepted: accepted.subarray(0, steps),
    errors: errors.subarray(0, steps),
  };
}

export function descendingOrder(scores: Scores): number[] {
  const order = new Array<number>(scores.length);
  for (let index = 0; index < scores.length; index++) {
    if (Number.isNaN(scores[index]))
      throw new RangeError(`Score ${index} is NaN, so the scores cannot be ranked.`);
    order[index] = index;
  }
  return order.sort((a, b) => (scores[a] < scores[b] ? 1 : scores[a] > scores[b] ? -1 : 0));
}

// Bootstrap resamples and stored outcomes come in order, and sorting would be most of their cost.
function isDescending(scores: Scores): boolean {
  let previous = Infinity;
  for (let index = 0; index < scores.length; index++) {
    if (!(scores[index] <= previous)) return false;
    previous = scores[index];
  }
  return true;
}
