import type { Answer, LabelledQuestion } from 'kbqa';
import type { Random } from '@kbqa/training';

const SHORTEST_NAME = 6;
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];

/** The question with one letter of its subject's name dropped, added, replaced or swapped, if the name is long enough. */
export function withTypo(
  { question }: LabelledQuestion,
  names: readonly string[],
  random: Random,
): string | undefined {
  const name = names
    .toSorted((a, b) => b.length - a.length)
    .find((each) => question.toLowerCase().includes(each.toLowerCase()));
  if (!name || (name.match(/\p{L}/gu)?.length ?? 0) < SHORTEST_NAME) return undefined;
  const places = [...name.matchAll(/\p{L}(?=\p{L})/gu)].map(({ index }) => index);
  if (places.length === 0) return undefined;
  const at = question.toLowerCase().indexOf(name.toLowerCase()) + random.pick(places);
  const [first, second] = [question[at], question[at + 1]];
  const letter = random.pick(LETTERS.filter((each) => each !== first.toLowerCase()));
  const typo = random.pick([second, first + letter + second, letter + second, second + first]);
  return question.slice(0, at) + typo + question.slice(at + 2);
}

/** Words that change a question's meaning: of time, rank and number, which a rule knows, and others, which none does. */
export const ADDED_WORDS = {
  timeOrRank: {
    modifiers: ['former', 'second', 'future', 'largest'],
    endings: ['in 1850', 'before the war'],
  },
  other: {
    modifiers: ['unofficial', 'rival', 'imaginary', 'forbidden'],
    endings: ['in winter', 'according to legend'],
  },
};

/** The question with a modifier after "the", or else an ending. */
export function withAddedWords(
  { question, readings }: Answer,
  words: typeof ADDED_WORDS.other,
  random: Random,
): string {
  const { start, end } = readings[0].mention;
  const article = [...question.matchAll(/\bthe /gi)].find(({ index }) => index + 4 < start || index >= end);
  if (!article || random.next() < 0.3)
    return `${question.replace(/[\s?.]*$/, '')} ${random.pick(words.endings)}?`;
  return `${question.slice(0, article.index + 4)}${random.pick(words.modifiers)} ${question.slice(article.index + 4)}`;
}
