import type { adapt as adaptManual } from './adapt.js';
import type { index as buildIndex } from './build-index.js';
import type { manual as indexManual } from './manual.js';
import type { train as trainModel } from './train.js';

export type {
  Answer,
  AskOptions,
  Doubt,
  ManualAnswer,
  ManualAskOptions,
  ManualDoubt,
  ManualQuestion,
  PreviousAnswer,
  Progress,
  Reading,
  Source,
} from '@kbqa/answerer';
export { InputError, type Changes, type Fact, type LabelledQuestion, type Value } from '@kbqa/kb-index';
export type { AdaptOptions, AdaptReport } from './adapt.js';
export type { IndexOptions } from './build-index.js';
export type { ChangeReport } from './fact-changes.js';
export type { ManualModel } from './manual-model.js';
export type { ManualReport, SkippedFile } from '@kbqa/answerer';
export type { ManualOptions } from './manual.js';
export type { KbqaModel, OpenOptions, UpdateOptions } from './model.js';
export { open } from './open.js';
export type { SourceOptions, Sources } from './sources.js';
export type { TrainOptions } from './train.js';

// These load on first use, so that a program that only asks loads no parser and no trainer.

/**
 * Trains a model on facts, with or without labelled questions.
 * @function
 */
export const train: typeof trainModel = async (...args) => (await import('./train.js')).train(...args);

/**
 * Makes a model of manuals. It needs `@kbqa/manual-qa` and `@huggingface/transformers`.
 * @function
 */
export const manual: typeof indexManual = async (...args) => (await import('./manual.js')).manual(...args);

/**
 * Tunes the search of the manual in a folder, and saves it if it improves. It needs `@kbqa/adaptation`.
 * @function
 */
export const adapt: typeof adaptManual = async (...args) => (await import('./adapt.js')).adapt(...args);

/**
 * Reads facts into an index, so that later training need not read them again.
 * @function
 */
export const index: typeof buildIndex = async (...args) => (await import('./build-index.js')).index(...args);
export type { Questions } from './training-inputs.js';
