import { words } from '@kbqa/kb-index';

const MOST_CHARACTERS = 1000;
const MOST_WORDS = 100;

export const TOO_LONG = `The question is over ${MOST_CHARACTERS} characters or ${MOST_WORDS} words long.`;

/** Such a question is declined unread. */
export const isTooLong = (question: string): boolean =>
  question.length > MOST_CHARACTERS || words(question).length > MOST_WORDS;
