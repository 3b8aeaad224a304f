/** "None of these" always scores 0, so a candidate must earn a positive score to beat it. */
export const NONE_SCORE = 0;

/** Turns scores into probabilities, in place. */
export function softmax(scores: number[]): number[] {
  let highest = -Infinity;
  for (let at = 0; at < scores.length; at++) if (scores[at] > highest) highest = scores[at];
  let sum = 0;
  for (let at = 0; at < scores.length; at++) sum += scores[at] = Math.exp(scores[at] - highest);
  for (let at = 0; at < scores.length; at++) scores[at] /= sum;
  return scores;
}

export interface Loss {
  loss: number;
  /** With respect to each score. */
  gradient: number[];
}

/** Minus the log of the probability that a softmax gives to the right outcomes together. */
export function crossEntropy(scores: ArrayLike<number>, right: readonly number[]): Loss {
  const gradient: number[] = [];
  for (let at = 0; at < scores.length; at++) gradient.push(scores[at]);
  softmax(gradient);
  const shares = softmax(right.map((outcome) => scores[outcome]));
  const likeliest = shares.indexOf(Math.max(...shares));
  const loss = Math.log(shares[likeliest]) - Math.log(Math.max(gradient[right[likeliest]], Number.MIN_VALUE));
  right.forEach((outcome, at) => (gradient[outcome] -= shares[at]));
  return { loss, gradient };
}
