import { rank, type Labels, type Scores } from './ranking.js';

export interface RiskCoveragePoint {
  threshold: number;
  /** The share that scores at least the threshold. */
  coverage: number;
  /** The share of those that are wrong. */
  risk: number;
}

/** One point for each distinct score, from the highest down. */
export function riskCoverageCurve(scores: Scores, labels: Labels): RiskCoveragePoint[] {
  const { thresholds, accepted, errors } = rank(scores, labels);
  return Array.from(thresholds, (threshold, step) => ({
    threshold,
    coverage: accepted[step] / scores.length,
    risk: errors[step] / accepted[step],
  }));
}

/** The area under the risk-coverage curve: the mean risk with each score as the threshold. Lower is better. */
export function aurc(scores: Scores, labels: Labels): number | null {
  const { accepted, errors } = rank(scores, labels);
  let area = 0;
  let before = 0;
  for (let step = 0; step < accepted.length; step++) {
    area += ((accepted[step] - before) * errors[step]) / accepted[step];
    before = accepted[step];
  }
  return scores.length > 0 ? area / scores.length : null;
}

/** The most that any threshold covers within this risk. It is chosen in hindsight, and so promises nothing. */
export function coverageAtRisk(scores: Scores, labels: Labels, risk: number): number | null {
  if (scores.length === 0) return null;
  const { accepted, errors } = rank(scores, labels);
  return (accepted.findLast((count, step) => errors[step] / count <= risk) ?? 0) / scores.length;
}
