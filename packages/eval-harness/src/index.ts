export type { Accuracies } from './accuracy.js';
export type { Cause } from './cause.js';
export type { ConfidenceMetric, ConfidenceQuality } from './confidence.js';
export type { Detection } from './detection.js';
export { evaluate, type EvaluateOptions, type Evaluation } from './evaluate.js';
export {
  evaluateManual,
  type EvaluateManualOptions,
  type ManualEvaluation,
  type ManualMistake,
  type TypeResult,
} from './evaluate-manual.js';
export type { Mean } from './estimate.js';
export type { Example, Quadrant } from './examples.js';
export type { CauseOfError } from './experiments.js';
export { formatEvaluation } from './format-evaluation.js';
export { formatManualEvaluation, renderManualReport } from './manual-report.js';
export { ndcgAt } from './ndcg.js';
export { parseManualQuestions, type ManualLabel } from './parse-manual-questions.js';
export { parseQuestions, type ParseOptions } from './parse-questions.js';
export type { ReportOptions } from './report-page.js';
export { renderReport } from './report.js';
export type { Estimate, Share } from './share.js';
export { exactMatch, rougeL, tokenF1 } from './text-overlap.js';
export type { CertifiedResult, Verdicts, VerdictShares } from './verdicts.js';
