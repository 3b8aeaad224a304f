import { rank, type Labels, type Scores } from './ranking.js';

/** The chance that a positive outscores a negative, with a tie counted as half. Null without both classes. */
export function auroc(scores: Scores, labels: Labels): number | null {
  const { accepted, errors } = rank(scores, labels);
  let area = 0;
  let positives = 0;
  let negatives = 0;
  for (let step = 0; step < accepted.length; step++) {
    const positivesNow = accepted[step] - errors[step];
    area += ((errors[step] - negatives) * (positives + positivesNow)) / 2;
    positives = positivesNow;
    negatives = errors[step];
  }
  return positives > 0 && negatives > 0 ? area / (positives * negatives) : null;
}

/** The area under the precision-recall curve, as average precision. Null without both classes. */
export function aupr(scores: Scores, labels: Labels): number | null {
  const { accepted, errors } = rank(scores, labels);
  let area = 0;
  let positives = 0;
  for (let step = 0; step < accepted.length; step++) {
    const positivesNow = accepted[step] - errors[step];
    area += ((positivesNow - positives) * positivesNow) / accepted[step];
    positives = positivesNow;
  }
  return positives > 0 && positives < scores.length ? area / positives : null;
}
