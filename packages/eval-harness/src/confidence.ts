import {
  aupr,
  aurc,
  auroc,
  brierScore,
  coverageAtRisk,
  expectedCalibrationError,
  reliabilityCurve,
  riskCoverageCurve,
  type Interval,
  type ReliabilityBin,
  type RiskCoveragePoint,
} from '@kbqa/uncertainty-metrics';
import { estimate } from './estimate.js';
import type { Outcome, Trial } from './trial.js';

const METRICS = { auroc, aupr, ece: expectedCalibrationError, brier: brierScore, aurc };

export type ConfidenceMetric = keyof typeof METRICS;

/** How good the confidence is, over all questions. Right answers are the positive class. */
export interface ConfidenceQuality extends Record<ConfidenceMetric, number | null> {
  /** Whether the answerer says that labelled questions stand behind its confidence. */
  calibrated: boolean;
  /** 95% bootstrap intervals. */
  intervals: Record<ConfidenceMetric, Interval | null>;
  /** The share answered at each error rate, with the threshold chosen on these very questions. */
  hindsight: { maxError: number; coverage: number | null }[];
  charts: {
    reliability: ReliabilityBin[];
    /** Thinned to a few hundred points. */
    riskCoverage: RiskCoveragePoint[];
  };
}

export function confidenceQualityOf(trials: Outcome[], seed: number): ConfidenceQuality {
  const ranked = trials.toSorted((a, b) => b.confidence - a.confidence);
  const scores = Float64Array.from(ranked, ({ confidence }) => confidence);
  const labels = ranked.map(({ right }) => right);
  const estimates = estimate(scores, labels, Object.values(METRICS), seed);
  const byMetric = <Value>(values: Value[]) =>
    Object.fromEntries(Object.keys(METRICS).map((name, index) => [name, values[index]])) as Record<
      ConfidenceMetric,
      Value
    >;
  return {
    ...byMetric(estimates.map(({ value }) => value)),
    calibrated: trials.some(({ calibrated }) => calibrated),
    intervals: byMetric(estimates.map(({ interval }) => interval)),
    hindsight: [0.05, 0.02, 0.01].map((maxError) => ({
      maxError,
      coverage: coverageAtRisk(scores, labels, maxError),
    })),
    charts: {
      reliability: reliabilityCurve(scores, labels),
      riskCoverage: thin(riskCoverageCurve(scores, labels), 200),
    },
  };
}

export interface UncertaintyPoint {
  model: number;
  data: number;
  right: boolean;
}

export function uncertaintyPoints(trials: Trial[]): UncertaintyPoint[] {
  const withReading = trials.filter(({ predicted }) => predicted);
  return thin(withReading, 1500).map(({ uncertainty: { model, data }, right }) => ({ model, data, right }));
}

/** Evenly spaced items, with the first and the last. */
function thin<Item>(items: Item[], most: number): Item[] {
  if (items.length <= most) return items;
  return Array.from(
    { length: most },
    (_, place) => items[Math.round((place * (items.length - 1)) / (most - 1))],
  );
}
