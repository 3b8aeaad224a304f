import type { Answer, AskOptions } from './answer.js';
import type { Overview } from './overview.js';

export type ManualDoubt =
  | 'not-in-manual'
  | 'no-answer-in-source'
  | 'conflicting-sections'
  | 'unsupported-question'
  | 'low-confidence';

export type AnswerType = 'factoid' | 'list' | 'confirmation' | 'descriptive';

/** A section that may hold the answer. */
export interface Source {
  id: string;
  document: string;
  /** Its headings, from the outermost, joined by " > ". */
  section: string;
  page?: number;
  /** The part of the section that bears on the question, in the manual's words. */
  text: string;
  /** Its share of the belief that one of the sources is right, before calibration. */
  probability: number;
}

export interface ManualAnswer extends Pick<
  Answer,
  'question' | 'status' | 'calibrated' | 'reason' | 'answerable'
> {
  /** The chance that the first source is the right one, and is read rightly. */
  confidence: number;
  doubt: ManualDoubt | null;
  type: AnswerType;
  /**
   * The whole answer, and empty unless answered: a span, or the manual's own words, which for a confirmation follow
   * "Yes." or "No.". For a list it holds the items too, each on a line after its marker, and any warnings.
   */
  text: string;
  /** A list's items, without their markers. */
  items: string[];
  /** Whether the items are steps. */
  ordered: boolean;
  /** The sentence or table row that shows a factoid or a confirmation. */
  evidence: string | null;
  /** The warnings that belong to the answer. */
  warnings: string[];
  /** Best first, given even when declined. */
  sources: Source[];
  /** The positions in `sources` of those that the answer draws on. */
  cited: number[];
  /** When ambiguous, the positions in `sources` of those to choose between. */
  rivals: number[];
  /** For a compound question, the answer to each of its parts. */
  parts: ManualAnswer[];
}

export interface ManualAskOptions extends Pick<AskOptions, 'maxError'> {
  /** Settles an ambiguous question: the answer comes from the source with this id. */
  source?: string;
}

export interface ManualOverview extends Omit<Overview, 'facts' | 'predicates'> {
  documents: { name: string; title?: string; sections: number }[];
}

export interface ManualAnswerer {
  readonly kind: 'manual';
  ask(question: string, options?: ManualAskOptions): Promise<ManualAnswer>;
  askMany(questions: readonly string[], options?: ManualAskOptions): Promise<ManualAnswer[]>;
  /** The confidence that `maxError` demands. Throws, saying what is missing, if it cannot be certified. */
  thresholdFor(maxError: number): number;
  overview(options?: Pick<AskOptions, 'maxError'>): Promise<ManualOverview>;
  /** Every section that a source's id or a label's `relevant` names, whole. */
  sections(name: string): Omit<Source, 'probability'>[];
}
