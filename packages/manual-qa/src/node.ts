export type { ManualReport } from '@kbqa/answerer';
export { DEFAULT_CHECKPOINTS, type CheckpointChoice } from './checkpoint-choice.js';
export type { RunOptions } from './load-readers.js';
export { indexManual, openManual, type IndexManualOptions, type Manual } from './manual.js';
