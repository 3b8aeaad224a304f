import { InputError, predicateOf, type KnowledgeBase, type LabelledQuestion } from '@kbqa/kb-index';

export interface Misfit {
  question: LabelledQuestion;
  /** The same words for every misfit of one kind, so that they can be counted. */
  reason: string;
  /** The id that the knowledge base lacks. */
  id: string;
}

/**
 * Finds the questions whose subject or path the knowledge base lacks. A few are to be expected.
 * If they are most of the questions, the file belongs to other facts, and this throws.
 */
export function checkFit(kb: KnowledgeBase, questions: readonly LabelledQuestion[]): Misfit[] {
  const predicates = new Set(kb.predicates.map(({ id }) => id));
  const misfits: Misfit[] = [];
  let labelled = 0;
  for (const question of questions) {
    const { subject, path } = question;
    if (subject === '' && path.length === 0) continue;
    labelled++;
    const step = path.find((each) => !predicates.has(predicateOf(each)));
    if (subject !== '' && kb.entity(subject) === undefined) {
      misfits.push({ question, id: subject, reason: 'the subject is not in the knowledge base' });
    } else if (step !== undefined) {
      misfits.push({ question, id: step, reason: 'the predicate is not in the knowledge base' });
    }
  }
  if (misfits.length > labelled / 2) {
    const [{ question, reason, id }] = misfits;
    throw new InputError(
      `${reason}: "${id}". ${misfits.length} of ${labelled} questions do not fit these facts. ` +
        'Check that the columns are subject, path, answers and question, with ids spelled as in the facts.',
      { file: question.source },
    );
  }
  return misfits;
}
