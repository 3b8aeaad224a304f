import { findMisfits, isTooLong, TOO_LONG, type Answerer } from '@kbqa/answerer';
import { exactMentions, givesAnswers, isPair, labelFromAnswers, parseQuestion } from '@kbqa/candidate-gen';
import { InputError, shouldBeDeclined, type KnowledgeBase, type LabelledQuestion } from '@kbqa/kb-index';

type ModelWithFacts = Pick<Answerer, 'ask'> & { kb: KnowledgeBase };

const MOST_STEPS = 3;

/** Refuses a correction that training could not use. One given by its answers comes back with its subject and path. */
export async function checkCorrection(
  correction: LabelledQuestion,
  model: ModelWithFacts,
): Promise<LabelledQuestion> {
  const { kb } = model;
  const { question, path, answers } = correction;
  if (isTooLong(question)) throw new InputError(TOO_LONG);
  if (shouldBeDeclined(correction)) return correction;
  if (isPair(correction)) {
    const [label] = await labelFromAnswers(kb, [correction]);
    if (isPair(label)) throw new InputError('No path from a name in the question gives just those answers.');
    return label;
  }

  const subject = kb.entity(correction.subject);
  const [misfit] = findMisfits(kb, [correction]);
  if (misfit) throw new InputError(`This does not fit, since ${misfit.reason}: "${misfit.id}".`);
  if (subject === undefined) throw new InputError('A path needs the id of its subject.');
  if (path.length > MOST_STEPS) throw new InputError(`A path has at most ${MOST_STEPS} steps.`);

  const { name } = kb.value(subject);
  if (!(await isNamed(correction, model))) {
    throw new InputError(
      `The question does not name ${name}. If that is another name for it, add the name first.`,
    );
  }
  const [{ values, total }] = await kb.followPage([{ subject, path }], {
    offset: 0,
    limit: answers.length + 1,
  });
  // A single step may be a fact whose value is unknown.
  const isFact = total > 0 || (path.length === 1 && (await kb.steps([subject]))[0].includes(path[0]));
  if (!isFact) throw new InputError(`There is no fact about ${name} along "${path.join(' ')}".`);
  if (answers.length > 0 && !givesAnswers(values, answers, total)) {
    throw new InputError(
      'That path gives other answers. If the facts are wrong, change them with "kbqa facts".',
    );
  }
  return correction;
}

/** Exactly, or closely enough for the model to find. */
async function isNamed({ question, subject }: LabelledQuestion, model: ModelWithFacts): Promise<boolean> {
  const { kb } = model;
  const named = exactMentions(parseQuestion(question), kb.names).flatMap(({ name }) =>
    Array.from(kb.names.entities(name)),
  );
  if (named.includes(kb.entity(subject)!)) return true;
  return (await model.ask(question)).readings.some((reading) => reading.subject.id === subject);
}
