import type { ModelFiles } from '@kbqa/answerer';
import type { CandidateSet, Glossary } from '@kbqa/candidate-gen';
import type { KnowledgeBase, LabelledQuestion, Path } from '@kbqa/kb-index';

/** A second opinion on a question's candidates, such as a pretrained sentence encoder's. */
export interface Adviser {
  /** Gives what to add to each candidate's score. `scores` are the model's own, and "none of these" scores 0. */
  advise(sets: readonly CandidateSet[], scores: readonly (readonly number[])[]): Promise<number[][]>;
  /** What it needs to be opened again. The files are saved with the model's. */
  toFiles(): ModelFiles;
}

/** What an adviser can learn from. */
export interface Syllabus {
  kb: KnowledgeBase;
  paths: readonly Path[];
  glossary?: Glossary;
  /** The labelled and generated training questions. */
  questions: readonly LabelledQuestion[];
}
