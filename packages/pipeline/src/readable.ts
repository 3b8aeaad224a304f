import { parseQuestion, type Question } from '@kbqa/candidate-gen';

export const LONGEST_QUESTION = { characters: 1000, words: 100 };

/** A question that is too long is read as an empty one, so that it costs nothing. */
export function readable(text: string): Question {
  const question = parseQuestion(text.length > LONGEST_QUESTION.characters ? '' : text);
  return question.words.length > LONGEST_QUESTION.words ? parseQuestion('') : question;
}
