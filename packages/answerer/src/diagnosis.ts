import type { KnowledgeBase, LabelledQuestion, Path } from '@kbqa/kb-index';
import type { Answer, Answerer } from './answer.js';

/** An answer with what lay behind it, for evaluation. */
export interface Diagnosis {
  answer: Answer;
  /** Every number known when asking. It always has `maxP`, `mu`, `du`, `um` and `ud`. */
  signals: Record<string, number>;
  /** Whether the labelled reading was among the candidates. */
  hadCandidate: boolean;
  /** The best reading at mean weights, with no sampling. */
  withoutSampling: { subject: string; path: Path } | null;
}

/** An answerer that the paper's experiments can look into. */
export interface DiagnosableAnswerer extends Answerer {
  readonly kb: KnowledgeBase;
  diagnose(questions: readonly LabelledQuestion[]): Promise<Diagnosis[]>;
  /** How many labelled training questions had this path. */
  timesTrainedOn(path: Path): number;
  /** Whether labelled training questions gave both paths to one and the same wording. */
  sharedWording(a: Path, b: Path): boolean;
}
