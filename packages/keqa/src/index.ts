export { trainTransE, type TransEOptions } from './transe-training.js';
export { TransE, type Neighbour, type Side } from './transe.js';
export { holdOutFacts, type FactSplit } from './link-prediction-split.js';
export {
  evaluateLinkPrediction,
  type LinkPrediction,
  type LinkPredictionOptions,
  type RankMetrics,
} from './link-prediction.js';
export { candidateFacts } from './candidate-facts.js';
export { chooseWeights, scoreTrial, type Trial, type WeightOptions } from './choose-weights.js';
export { GraphSpace, type SpaceOptions } from './graph-space.js';
export {
  scoresOf,
  TERMS,
  termsOf,
  type CandidateFact,
  type DistanceWeights,
  type Term,
} from './joint-distance.js';
export { keqaStep, type KeqaExample, type StepOptions } from './keqa-step.js';
export { Keqa, type KeqaOptions, type Prediction } from './keqa.js';
