import { isTooLong } from '@kbqa/answerer';
import { parseQuestion, type Question } from '@kbqa/candidate-gen';

/** A question that is too long is read as an empty one, so that it costs nothing. */
export const readable = (text: string): Question => parseQuestion(isTooLong(text) ? '' : text);
