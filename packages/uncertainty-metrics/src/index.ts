export { binomialInterval, type Interval } from './binomial.js';
export {
  fitBoostedTrees,
  predictBoostedTrees,
  type BoostedTrees,
  type BoostingOptions,
  type Tree,
} from './boosted-trees.js';
export { bootstrapInterval, bootstrapIntervals, type BootstrapOptions, type Metric } from './bootstrap.js';
export {
  certifyGroups,
  certifyThreshold,
  type Certificate,
  type Certified,
  type CertifyOptions,
  type NotCertified,
  type Outcome,
} from './certify.js';
export { aupr, auroc } from './discrimination.js';
export { foldsOf, type Fold } from './folds.js';
export { fitLogistic, predictLogistic, type LogisticModel, type LogisticOptions } from './logistic.js';
export type { Labels, Scores } from './ranking.js';
export {
  brierScore,
  expectedCalibrationError,
  reliabilityCurve,
  type BinOptions,
  type ReliabilityBin,
} from './reliability.js';
export { aurc, coverageAtRisk, riskCoverageCurve, type RiskCoveragePoint } from './risk-coverage.js';
export { combineUncertainty, measureUncertainty, type Uncertainty } from './uncertainty.js';
export {
  calibrate,
  fitIsotonic,
  fitPlatt,
  type Calibration,
  type IsotonicCalibration,
  type PlattCalibration,
} from './calibration.js';
export { fitConformal, predictionSet, type ConformalOptions, type ConformalPredictor } from './conformal.js';
export { applyTemperature, fitTemperature, type TemperatureScaling } from './temperature.js';
