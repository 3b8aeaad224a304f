import type { Reading } from './answer.js';

/** A reading less likely than this share of the best one is not worth a person's attention. */
const RIVAL_RATIO = 0.15;

/** Whether two readings give the same known answers, as far as they are listed. An unknown value equals nothing. */
export function sameAnswers(a: Reading, b: Reading): boolean {
  if (a.total === 0 || a.total !== b.total) return false;
  const ids = new Set(a.answers.map(({ id }) => id));
  return b.answers.every(({ id }) => ids.has(id));
}

/** The probability of the best reading's answers, whichever reading gives them. */
export function agreeingProbability(readings: readonly Reading[]): number {
  return readings.reduce(
    (sum, reading, position) =>
      position === 0 || sameAnswers(reading, readings[0]) ? sum + reading.probability : sum,
    0,
  );
}

/** The positions of the best reading and of each likely one that gives other answers. */
export function rivalsOf(readings: readonly Reading[]): number[] {
  const least = RIVAL_RATIO * agreeingProbability(readings);
  const rivals: number[] = [];
  readings.forEach((reading, position) => {
    if (position > 0 && reading.probability < least) return;
    if (!rivals.some((rival) => sameAnswers(readings[rival], reading))) rivals.push(position);
  });
  return rivals;
}
