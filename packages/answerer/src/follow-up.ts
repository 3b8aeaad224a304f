import { pathKey } from '@kbqa/kb-index';
import type { Answer, AskOptions, PreviousAnswer, Reading } from './answer.js';
import { restate, type Restatement } from './restate.js';
import { sameAnswers } from './rivals.js';

/** What is known beforehand of a question's meaning. */
export interface Given extends Pick<AskOptions, 'reading'> {
  /** The id of the entity that it is about. */
  subject?: string;
}

type Ask = (question: string, given: Given) => Promise<Answer>;

interface Attempt {
  answer: Answer;
  given: Given;
  restatement?: Restatement;
}

/** Answers a question that may lean on the previous answer, by asking it in each way that it could be meant. */
export async function followUp(
  question: string,
  previous: PreviousAnswer,
  reading: AskOptions['reading'],
  ask: Ask,
): Promise<Answer> {
  const typed: Attempt = { answer: await ask(question, {}), given: {} };
  const restated = await Promise.all(
    restate(question, previous).map(async (restatement): Promise<Attempt> => {
      const given = 'subject' in restatement ? { subject: restatement.subject.id } : {};
      return { answer: await ask(restatement.text, given), given, restatement };
    }),
  );
  const meant = choose(typed, restated, previous);
  if (!reading) return meant.length === 1 ? meant[0].answer : offerBoth(question, meant);
  const { answer, given } = meant.find((each) => each.given.subject === reading.subject.id) ?? meant[0];
  return ask(answer.question, { ...given, reading });
}

/** One attempt, or two where the question fits both the previous subject and the previous answer. */
function choose(typed: Attempt, restated: readonly Attempt[], previous: PreviousAnswer): Attempt[] {
  const renamed = restated.find((attempt) => asksTheSameOfAnother(attempt, previous));
  if (renamed) return [renamed];

  const standIn = restated.map(standInOf).find((span) => span !== undefined);
  if (!standIn) return [typed];
  const hasPronoun = standIn.end > standIn.start;
  const isUnderstood = typed.answer.status !== 'declined';
  if (isUnderstood && !(hasPronoun && leavesOpen(typed.answer, standIn))) return [typed];

  // Otherwise a word left over may well be the name that is meant, as in "what time is it in Japan?".
  const hasNoOtherSubject = hasPronoun && typed.answer.doubt === 'no-entity';
  const aboutEarlier = restated.filter(
    ({ answer, given }) =>
      given.subject !== undefined &&
      answer.readings.length > 0 &&
      (answer.unexplained.length === 0 || hasNoOtherSubject),
  );
  const bestFit = Math.max(1, ...aboutEarlier.map(fitOf));
  const [first, second] = aboutEarlier.filter((attempt) => fitOf(attempt) === bestFit);
  if (!first) return [hasPronoun && !isUnderstood ? (aboutEarlier.at(0) ?? typed) : typed];
  return second && !sameAnswers(first.answer.readings[0], second.answer.readings[0])
    ? [first, second]
    : [first];
}

/** An answer fits best when it leaves no word over, and a declined one not at all. */
function fitOf({ answer: { status, unexplained } }: Attempt): number {
  if (status === 'declined') return 0;
  return (unexplained.length === 0 ? 3 : 1) + Number(status === 'answered');
}

const standInOf = ({ restatement }: Attempt): Reading['mention'] | undefined =>
  restatement && 'standIn' in restatement ? restatement.standIn : undefined;

/** Whether all the new words were read as the name, and the rest as before. */
function asksTheSameOfAnother({ answer, restatement }: Attempt, previous: PreviousAnswer): boolean {
  const best = answer.readings.at(0);
  if (!best || !restatement || !('name' in restatement) || answer.doubt === 'no-entity') return false;
  const { start, end } = restatement.name;
  const rest =
    answer.question.slice(start, best.mention.start) + answer.question.slice(best.mention.end, end);
  const isTheName = best.mention.start >= start && best.mention.end <= end && /^(the)?\W*$/i.test(rest);
  return (
    isTheName && (answer.status === 'declined' || pathKey(best.path) === pathKey(previous.readings[0].path))
  );
}

/** False where the pronoun belongs to the name that was found, as in "who wrote It?". */
function leavesOpen({ question, readings: [{ mention }] }: Answer, pronoun: Reading['mention']): boolean {
  if (mention.start > pronoun.start || mention.end < pronoun.end) return true;
  return (
    question.slice(mention.start, mention.end) === question.slice(pronoun.start, pronoun.end).toLowerCase()
  );
}

function offerBoth(question: string, attempts: readonly Attempt[]): Answer {
  const readings = attempts.map((attempt) => {
    const [best] = attempt.answer.readings;
    return { ...best, probability: best.probability / attempts.length, mention: standInOf(attempt)! };
  });
  const [{ answer }] = attempts;
  return {
    ...answer,
    question,
    status: 'ambiguous',
    answers: [],
    confidence: answer.confidence / attempts.length,
    samples: answer.samples.map((probability) => probability / attempts.length),
    doubt: 'ambiguous-entity',
    reason: `The question could be about ${readings.map(({ subject }) => subject.name).join(' or ')}.`,
    answerable: false,
    readings,
    rivals: [...readings.keys()],
  };
}
