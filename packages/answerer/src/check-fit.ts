import { InputError, predicateOf, type KnowledgeBase, type LabelledQuestion } from '@kbqa/kb-index';

export interface Misfit {
  question: LabelledQuestion;
  /** The same words for every misfit of one kind, so that they can be counted. */
  reason: string;
  /** The id that the knowledge base lacks. */
  id: string;
}

/** The questions whose subject or path the knowledge base lacks. */
export function findMisfits(kb: KnowledgeBase, questions: readonly LabelledQuestion[]): Misfit[] {
  const predicates = new Set(kb.predicates.map(({ id }) => id));
  return questions.flatMap((question) => {
    const { subject, path } = question;
    if (subject !== '' && kb.entity(subject) === undefined) {
      return [{ question, id: subject, reason: 'the subject is not in the knowledge base' }];
    }
    const step = path.find((each) => !predicates.has(predicateOf(each)));
    return step === undefined
      ? []
      : [{ question, id: step, reason: 'the predicate is not in the knowledge base' }];
  });
}

/** Gives the misfits, of which a few are to be expected. If most questions are, the file belongs to other facts. */
export function checkFit(kb: KnowledgeBase, questions: readonly LabelledQuestion[]): Misfit[] {
  const misfits = findMisfits(kb, questions);
  const labelled = questions.filter(({ subject, path }) => subject !== '' || path.length > 0).length;
  if (misfits.length <= labelled / 2) return misfits;
  const [{ question, reason, id }] = misfits;
  throw new InputError(
    `${reason}: "${id}". ${misfits.length} of ${labelled} questions do not fit these facts. ` +
      'Check that the columns are subject, path, answers and question, with ids spelled as in the facts.',
    { file: question.source },
  );
}
