import { pathKey, type Path } from './path.js';

/** A question and what it means. With no subject, path or answer, it should be declined. */
export interface LabelledQuestion {
  question: string;
  /** The subject's id, or empty. */
  subject: string;
  path: Path;
  /** The answers' ids, where they are known. */
  answers: readonly string[];
  /** Where it was read, as `file:line`, for messages. */
  source?: string;
}

/** Whether a reading, by its subject's id and its path, is the labelled one. */
export const isLabelledAs = (label: LabelledQuestion, subject: string, path: Path): boolean =>
  subject === label.subject && pathKey(path) === pathKey(label.path);

export const shouldBeDeclined = ({ subject, path, answers }: LabelledQuestion): boolean =>
  subject === '' && path.length === 0 && answers.length === 0;
