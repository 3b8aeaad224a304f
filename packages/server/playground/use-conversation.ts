import type { Answer, PreviousAnswer, Reading } from '@kbqa/answerer';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { ask, type AskRequest, type Failure } from './api.js';
import { useReply } from './use-reply.js';

export const PAGE_SIZE = 24;
const MOST_REMEMBERED = 50;

interface Turn {
  question: string;
  previous?: PreviousAnswer;
  /** An ambiguous answer, and the reading that the user took from it. */
  choice?: { offered: Answer; reading: Reading };
}

export interface Exchange {
  request: AskRequest;
  answer: Answer;
  /** What the model made of the question by itself, before the user picked any reading. */
  unaided: Answer;
}

export interface Conversation {
  exchange?: Exchange;
  /** The latest answer to each question so far, oldest first. */
  history: Answer[];
  failure?: Failure;
  pending: boolean;
  ask: (question: string) => void;
  pick: (reading: Reading) => void;
  retry: () => void;
}

/** Asks the user's questions, each following on from the last answer, and asks again when the error rate moves. */
export function useConversation(maxError: number | undefined): Conversation {
  const [turn, setTurn] = useState<Turn | null>(null);
  const [history, setHistory] = useState<Answer[]>([]);
  const [latest, setLatest] = useState<PreviousAnswer>();

  const { last, ...reply } = useReply(
    useMemo(() => turn && { ...turn, maxError }, [turn, maxError]),
    async ({ choice, ...rest }, signal): Promise<Exchange> => {
      const reading = choice && { subject: choice.reading.subject, path: choice.reading.path };
      const request = { ...rest, reading, page: { limit: PAGE_SIZE } };
      const answer = await ask(request, signal);
      return { request, answer, unaided: choice?.offered ?? answer };
    },
  );
  const exchange = last?.value;

  useEffect(() => {
    if (!exchange) return;
    const { answer, unaided } = exchange;
    setLatest(gistOf(answer));
    setHistory((before) =>
      [...before.filter(({ question }) => question !== unaided.question), unaided].slice(-MOST_REMEMBERED),
    );
  }, [exchange]);

  return {
    ...reply,
    exchange,
    history,
    // Asking the same words again must not make them follow on from their own answer.
    ask: (question) => setTurn({ question, previous: question === turn?.question ? turn.previous : latest }),
    pick(reading) {
      if (last) setTurn({ ...last.request, choice: { offered: last.value.unaided, reading } });
    },
  };
}

/** A whole answer could be more than the server takes in a request. */
const gistOf = ({ question, status, doubt, readings }: Answer): PreviousAnswer => ({
  question,
  status,
  doubt,
  readings: readings.slice(0, 1).map((reading) => ({ ...reading, answers: reading.answers.slice(0, 1) })),
});
