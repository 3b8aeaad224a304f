import type { Value } from '@kbqa/kb-index';

export type Doubt =
  | 'no-entity'
  | 'no-such-fact'
  | 'unfamiliar-question'
  | 'ambiguous-entity'
  | 'ambiguous-predicate'
  | 'unsupported-question'
  | 'low-confidence';

/** One thing that a question could mean, and what the knowledge base says to it. */
export interface Reading {
  subject: Value;
  path: string[];
  probability: number;
  sparql: string;
  kind: 'values' | 'count' | 'boolean' | 'description';
  /** A count or a yes is one value. Empty when the value is not recorded. */
  answers: Value[];
  /** How many answers there are on all pages. */
  total: number;
  /** Where the question names the subject, as offsets into its text. */
  mention: { start: number; end: number };
  /** Words that tell it from its rivals, such as "Georgia, a country → capital". */
  label: string;
}

export interface Answer {
  /** As it was asked or, for a follow-up, restated to stand on its own. */
  question: string;
  status: 'answered' | 'ambiguous' | 'declined';
  /** Empty unless answered. */
  answers: Value[];
  /** The chance that `readings[0]` is right. */
  confidence: number;
  /** Whether real labelled questions stand behind the confidence. */
  calibrated: boolean;
  /** Um and Ud. */
  uncertainty: { model: number; data: number };
  /** The probability of `readings[0]` under each weight sample, before calibration. */
  samples: number[];
  doubt: Doubt | null;
  /** The doubt in plain words, or null when answered. */
  reason: string | null;
  /** Whether confidence alone decides this question: no rule, tie or missing value stands in the way. */
  answerable: boolean;
  /** Best first, given even when declined. */
  readings: Reading[];
  /** When ambiguous, the positions in `readings` of those to choose between. */
  rivals: number[];
  /** Words of the question that `readings[0]` does not account for. */
  unexplained: string[];
}

/** What a follow-up needs of the answer before it. Any `Answer` will do. */
export interface PreviousAnswer extends Pick<Answer, 'question' | 'status'>, Partial<Pick<Answer, 'doubt'>> {
  readings: readonly Pick<Reading, 'subject' | 'path' | 'mention' | 'answers' | 'total'>[];
}

export interface AskOptions {
  /** Answers only above a threshold certified for this error rate. Throws if none can be. */
  maxError?: number;
  /** Settles an ambiguous question: the answer is this reading's. */
  reading?: Pick<Reading, 'subject' | 'path'>;
  /** Which of a long list of answers to give. By default, the first 1,000. */
  page?: { offset?: number; limit?: number };
  /** The ids of the only predicates whose facts may be used. The others are as if they had no facts. */
  allowedPredicates?: readonly string[];
  /** Lets the question lean on this answer, as "and its price?" does. */
  previous?: PreviousAnswer;
}

export interface Answerer {
  ask(question: string, options?: AskOptions): Promise<Answer>;
  /** The same answers as `ask` gives one at a time, but quicker. */
  askMany(questions: readonly string[], options?: AskOptions): Promise<Answer[]>;
  /** The confidence that `maxError` demands. Throws, saying what is missing, if it cannot be certified. */
  thresholdFor?(maxError: number): number;
}
