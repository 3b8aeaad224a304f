export type { Answer, Answerer, AskOptions, Doubt, Reading } from './answer.js';
export { checkFit, type Misfit } from './check-fit.js';
export type { DiagnosableAnswerer, Diagnosis } from './diagnosis.js';
export type { ModelFiles } from './manifest.js';
export type { Progress } from './progress.js';
export { ReadingResolver, type Proposal } from './readings.js';
export { agreeingProbability, sameAnswers } from './rivals.js';
export { Trust, type CalibrationRow, type TrustData } from './trust.js';
export { decide, decline, DEFAULT_THRESHOLD, type Evidence } from './verdict.js';
