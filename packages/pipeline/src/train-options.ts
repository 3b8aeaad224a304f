import type { Progress } from '@kbqa/answerer';
import type { ReaderOptions } from '@kbqa/candidate-gen';
import type { KnowledgeBase, LabelledQuestion } from '@kbqa/kb-index';
import type { Thesaurus, UserWordings } from '@kbqa/question-gen';
import type { Kernels } from '@kbqa/simd-kernels';
import type { CheckpointStore } from '@kbqa/training';
import type { Adviser, Syllabus } from './adviser.js';
import type { Preset, Settings } from './settings.js';

export interface TrainOptions extends Pick<ReaderOptions, 'candidateGenerator'> {
  kb: KnowledgeBase;
  kernels: Kernels;
  /** Labelled questions to learn from. With none, the model learns from generated ones alone. */
  train?: readonly LabelledQuestion[];
  /** Labelled questions to stop early on, calibrate on and certify error rates with. */
  valid?: readonly LabelledQuestion[];
  /** Labels that a person gave to correct a model. They overrule others, and are never held out. */
  corrections?: readonly LabelledQuestion[];
  preset?: Preset;
  seed?: number;
  epochs?: number;
  /** The most steps in a generated question's path. Labelled paths are learned whatever their length. */
  hops?: number;
  /** Whether an entity with more facts is favoured over its namesakes. */
  factCountPrior?: boolean;
  /** Whether to use the built-in lexicon of how people ask for common properties. */
  lexicon?: boolean;
  wordings?: UserWordings;
  thesaurus?: Thesaurus;
  /** The lines of a GloVe text file, to start the embedding from. */
  wordVectors?: Iterable<string> | AsyncIterable<string>;
  /** Makes an adviser, whose opinion is added to the model's before calibration. */
  trainAdviser?: (syllabus: Syllabus) => Promise<Adviser>;
  /** Overrides the preset. */
  settings?: Partial<Settings>;
  checkpoints?: CheckpointStore;
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
}
