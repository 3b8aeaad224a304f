import type { Vocabulary } from '@kbqa/bayesian-bilstm/fused';
import type { CandidateSet, QuestionReader } from '@kbqa/candidate-gen';
import type { Awaitable } from '@kbqa/kb-index';
import type { Kernels } from '@kbqa/simd-kernels';
import type { Weights } from '@kbqa/training';
import type { Encoded } from './encoding.js';
import type { Settings } from './settings.js';

/** A question with its candidates, each of which is a cell. */
export type Asked = Pick<CandidateSet, 'question' | 'candidates'> & Encoded;

/** Some cells of the question at a position in the batch. */
export interface Draw {
  position: number;
  cells: readonly number[];
}

/** One batch of questions, as a scorer sees them. "None of these" scores 0. */
export interface Scoring {
  /** Each question's scores from the encoders, with dropout off. */
  encoderScores: number[][];
  /** The same scores under each weight sample, as [cell, sample] for one draw after another. */
  sample(draws: readonly Draw[], samples: number): ArrayLike<number>;
}

/** The part of a model that a preset replaces. All that comes before and after it is shared. */
export interface Scorer {
  readonly kernels: Kernels;
  readonly settings: Settings;
  readonly vocabulary: Vocabulary;
  /** What is saved with the model, and filled again when it is opened. */
  readonly weights: readonly Weights[];
  score(questions: readonly Asked[], reader: QuestionReader): Awaitable<Scoring>;
  /** What features and priors add to the score of each cell, question after question. */
  bonuses(sets: readonly Pick<CandidateSet, 'features' | 'priors'>[]): ArrayLike<number>;
  dispose(): void;
}
