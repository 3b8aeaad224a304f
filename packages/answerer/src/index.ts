export type { Answer, Answerer, AskOptions, Doubt, PreviousAnswer, Reading } from './answer.js';
export { checkFit, findMisfits, type Misfit } from './check-fit.js';
export type { DiagnosableAnswerer, Diagnosis } from './diagnosis.js';
export { fetchFolder, type FetchOptions } from './fetch-folder.js';
export { followUp, type Given } from './follow-up.js';
export { belowThreshold, formatConfidence, twoPlaces } from './format-confidence.js';
export type { ModelFiles } from './manifest.js';
export { turnPage } from './paging.js';
export type { Progress } from './progress.js';
export { isTooLong, TOO_LONG } from './question-length.js';
export { ReadingResolver, type Proposal } from './readings.js';
export { NAMES_NOTHING } from './reason.js';
export { agreeingProbability, sameAnswers } from './rivals.js';
export {
  Trust,
  type CalibrationRow,
  type ErrorRate,
  type TradeOff,
  type TrustData,
  type TrustSummary,
} from './trust.js';
export { decide, decline, DEFAULT_THRESHOLD, type Evidence } from './verdict.js';
export { overviewOf, type Overview } from './overview.js';
export type {
  AnswerType,
  ManualAnswer,
  ManualAnswerer,
  ManualAskOptions,
  ManualDoubt,
  ManualOverview,
  Source,
} from './manual-answer.js';
export { isRelevant, isRightAnswer, nameKey, namesOf, type ManualQuestion } from './manual-label.js';
export type { ManualReport, SkippedFile } from './manual-report.js';
