import type { Vocabulary } from '@kbqa/bayesian-bilstm/fused';
import type { Awaitable } from '@kbqa/kb-index';
import type { Parameter } from '@kbqa/simd-kernels';
import type { Scorer } from './scorer.js';
import type { Course, Textbook } from './textbook.js';
import type { TrainOptions } from './train-options.js';

/** The score of each of a question's cells, and the cells that are right. */
export interface Scored {
  scores: number[];
  right: readonly number[];
}

/** A scorer in training. */
export interface Pupil<Example = unknown> {
  vocabulary: Vocabulary;
  embedding: Parameter;
  parameters: readonly Parameter[];
  examples: readonly Example[];
  /** Adds the batch's gradients, and gives its loss. */
  step(batch: Example[], seed: number): number;
  /** With dropout off. A question with no candidate gives nothing. */
  scoreTuning(): (Scored | undefined)[];
  /** Lists the numbers that its training starts from, beyond the textbook's and the embedding's. */
  sources?(): Iterable<ArrayLike<number>>;
  /** Ends training. The scorer then owns the pupil's memory. */
  finish(): Awaitable<Scorer>;
  dispose(): void;
}

export type Enrol = (textbook: Textbook, course: Course, options: TrainOptions) => Awaitable<Pupil>;
