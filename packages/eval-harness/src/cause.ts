import type { DiagnosableAnswerer, Diagnosis } from '@kbqa/answerer';
import { pathKey, type LabelledQuestion } from '@kbqa/kb-index';

/** The paper's three causes of error, of which the first two lie in the data and the third in the model. */
export const CAUSES = ['missing-candidate', 'indistinguishable', 'unseen-predicate', 'other'] as const;

export type Cause = (typeof CAUSES)[number];

/** Why the top reading is not the labelled one. The first rule that applies decides. */
export function causeOf(label: LabelledQuestion, diagnosis: Diagnosis, answerer: DiagnosableAnswerer): Cause {
  if (!diagnosis.hadCandidate) return 'missing-candidate';
  if (isIndistinguishable(label, diagnosis, answerer)) return 'indistinguishable';
  return answerer.timesTrainedOn(label.path) === 0 ? 'unseen-predicate' : 'other';
}

function isIndistinguishable(
  label: LabelledQuestion,
  { answer }: Diagnosis,
  answerer: DiagnosableAnswerer,
): boolean {
  const top = answer.readings.at(0);
  if (!top) return false;
  if (pathKey(top.path) !== pathKey(label.path)) return answerer.sharedWording(top.path, label.path);

  const entity = answerer.kb.entity(label.subject);
  if (
    entity !== undefined &&
    answerer.kb.value(entity).name.toLowerCase() === top.subject.name.toLowerCase()
  ) {
    return true;
  }
  // The name that they share may be an alias: then the same words of the question name both.
  return answer.readings.some(
    ({ subject, mention }) =>
      subject.id === label.subject && mention.start === top.mention.start && mention.end === top.mention.end,
  );
}
