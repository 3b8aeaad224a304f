import { entityOf, InputError, type KnowledgeBase, type PageRange } from '@kbqa/kb-index';
import type { Answer, AskOptions } from './answer.js';

/** Verdicts are reached on this page, so asking for another changes nothing else in an answer. */
export const FIRST_PAGE: PageRange = { offset: 0, limit: 1000 };

/** Replaces, in place, the first page of each reading's answers by another. */
export async function turnPage(
  answers: readonly Answer[],
  page: NonNullable<AskOptions['page']>,
  kb: KnowledgeBase,
): Promise<void> {
  const { offset = FIRST_PAGE.offset, limit = FIRST_PAGE.limit } = page;
  if (!(Number.isInteger(offset) && offset >= 0 && limit === Math.floor(limit) && limit >= 1)) {
    throw new InputError(`A page needs an offset from 0 and a limit from 1, but has ${offset} and ${limit}.`);
  }
  for (const answer of answers) {
    for (const reading of answer.readings) {
      const subject = reading.total > reading.answers.length ? entityOf(kb, reading.subject) : undefined;
      if (subject === undefined) reading.answers = reading.answers.slice(offset, offset + limit);
      else
        [{ values: reading.answers }] = await kb.followPage([{ subject, path: reading.path }], {
          offset,
          limit,
        });
    }
    if (answer.status === 'answered') answer.answers = answer.readings[0].answers;
  }
}
