import { agreeingProbability, type Reading } from '@kbqa/answerer';
import { featureNames, type Candidate, type CandidateSet, type Usage } from '@kbqa/candidate-gen';
import { meanOf, type Distribution } from '@kbqa/joint-scorer';
import {
  combineUncertainty,
  measureUncertainty,
  type LogisticModel,
  type Uncertainty,
} from '@kbqa/uncertainty-metrics';
import type { Sampled } from './sampling.js';
import type { Settings } from './settings.js';

/** What the calibrator sees, before the best reading's own features. */
const SIGNALS = [
  'agreeingOdds',
  'bestOdds',
  'entityOdds',
  'pathOdds',
  'noneOdds',
  'none',
  'runnerUp',
  'tie',
  'maxP',
  'mu',
  'du',
  'um',
  'ud',
  'logUm',
  'logMu',
  'logDu',
  'logRunnerUp',
  'encoderScore',
  'otherPathGap',
  'namesakes',
  'untrainedRival',
  'untrainedRivalGap',
];

export const signalNames = (settings: Settings): string[] => [...SIGNALS, ...featureNames(settings.features)];

/** The signals of a question with no candidate are those of a sure "none of these". The rest are 0. */
export const NO_CANDIDATE: Partial<Record<string, number>> = {
  none: 1,
  agreeingOdds: -9,
  bestOdds: -9,
  noneOdds: -9,
  ud: Math.LN2,
  du: Math.LN2,
  untrainedRivalGap: 1,
};

/** Before calibration the confidence is the model's own probability, lowered for words left over. */
export function priorCalibrator(settings: Settings): LogisticModel {
  const weights: Record<string, number> = { agreeingOdds: 1, anyUnexplained: -3, unsupported: -1 };
  return { coefficients: signalNames(settings).map((name) => weights[name] ?? 0), intercept: 0 };
}

/** Equations 15 and 18: the greater of the entity's and the path's. Um also counts discord over "none of these". */
export function uncertaintyOf({ ranking: { entities, paths, anyRight } }: Sampled): Uncertainty {
  const measure = ({ probabilities, classes }: Distribution): Uncertainty =>
    measureUncertainty(probabilities, classes);
  const measures = combineUncertainty(measure(entities), measure(paths));
  return { ...measures, um: Math.max(measures.um, measure(anyRight).um) };
}

const logOdds = (chance: number): number => Math.log((chance + 1e-4) / (1 - chance + 1e-4));

/** The widest gap in score that is told from a wider one. */
const FAR = 15;

/** All of a question's candidates, with the encoders' scores. Its set has only those worth scoring in full. */
export interface Field {
  candidates: readonly Candidate[];
  encoderScores: readonly number[];
}

export function signalsOf(
  field: Field,
  { candidates, features }: CandidateSet,
  { ranking, scores, bonuses }: Sampled,
  readings: readonly Reading[],
  { maxP, mu, du, um, ud }: Uncertainty,
  usage: Usage,
): number[] {
  const [best] = ranking.readings;
  const runnerUp = ranking.readings.at(1)?.probability ?? 0;
  const { mention, path } = candidates[best.cell];
  const encoderScore = scores[best.cell] - bonuses[best.cell];
  const gaps = { otherPath: FAR, untrained: FAR };
  const namesakes = new Set<number>();
  let untrainedRival = 0;
  field.candidates.forEach((rival, cell) => {
    if (rival.mention !== mention) return;
    namesakes.add(rival.entity);
    const gap = encoderScore - field.encoderScores[cell];
    if (rival.path !== path) gaps.otherPath = Math.min(gaps.otherPath, gap);
    if (usage.timesOfPath(rival.path) > 0) return;
    untrainedRival = 1;
    gaps.untrained = Math.min(gaps.untrained, gap);
  });

  const signals = [
    logOdds(agreeingProbability(readings)),
    logOdds(best.probability),
    logOdds(Math.max(...meanOf(ranking.entities))),
    logOdds(Math.max(...meanOf(ranking.paths))),
    logOdds(1 - ranking.none),
    ranking.none,
    runnerUp,
    Number(runnerUp > 0.95 * best.probability),
    maxP,
    mu,
    du,
    um,
    ud,
    ...[um, mu, du, runnerUp].map((small) => Math.log(Math.max(0, small) + 1e-4) / 2),
    encoderScore / 4,
    gaps.otherPath / 5,
    Math.log(namesakes.size),
    untrainedRival,
    gaps.untrained / FAR,
  ];
  const width = features.length / candidates.length;
  for (let column = 0; column < width; column++) signals.push(features[best.cell * width + column]);
  return signals;
}
