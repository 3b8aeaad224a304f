import { accountOf, type CandidateSet } from '@kbqa/candidate-gen';
import type { Resemblance } from './resemblance.js';

/** Above this score the model's reading stands, even with words left over. */
const SURE = 3;
/** Below this score the model's order of candidates is mostly noise. */
const NOISE = -5;
/** How far below the winner the least likely candidates are put. */
const FAR = 30;

/**
 * The gaps that these make must be wider than the model's scores vary between weight samples, which is
 * several points where it does not know the words.
 */
const WEIGHTS = {
  score: 0.3,
  scoreAboveNoise: 2.4,
  question: 76,
  strangeWord: -30,
  inexactName: -37,
  extraStep: -56,
};

const bestOf = (values: readonly number[]): number =>
  values.reduce((best, value, at) => (value > values[best] ? at : best), 0);

/** The model needs no advice where it has understood the question. */
export function needsAdvice({ candidates, accounts }: CandidateSet, scores: readonly number[]): boolean {
  if (scores.length === 0) return false;
  const best = bestOf(scores);
  const { kind, unexplained } = accountOf(candidates[best], accounts);
  return unexplained.length > 0 ? scores[best] <= SURE : scores[best] <= 0 && kind !== 'description';
}

/**
 * Reorders the candidates, and never lifts the best one above "none of these". To an encoder "latitude" is
 * nearer to "longitude" than "inhabitants" is to "population", so no closeness makes an answer safe.
 */
export function adviceFrom(
  set: CandidateSet,
  scores: readonly number[],
  resemblances: readonly Resemblance[],
): number[] {
  if (resemblances.length === 0) return scores.map(() => 0);
  const merits = resemblances.map((each) => meritOf(set, scores[each.cell], each));
  const winner = bestOf(merits);
  const top = Math.max(scores[resemblances[winner].cell], Math.min(scores[bestOf(scores)], 0));
  const advice = scores.map((score) => Math.min(0, top - FAR - score));
  resemblances.forEach(({ cell }, at) => {
    advice[cell] = top - Math.min(FAR, merits[winner] - merits[at]) - scores[cell];
  });
  return advice;
}

function meritOf({ candidates, priors }: CandidateSet, score: number, resemblance: Resemblance): number {
  const { cell, question, words } = resemblance;
  const { mention, path } = candidates[cell];
  // The prior is set aside and added back, so that namesakes stay as far apart as they were.
  const learned = score - priors[cell];
  return (
    priors[cell] +
    WEIGHTS.score * learned +
    WEIGHTS.scoreAboveNoise * Math.max(0, learned - NOISE) +
    WEIGHTS.question * question +
    WEIGHTS.strangeWord * words.reduce((sum, closeness) => sum + 1 - closeness, 0) +
    WEIGHTS.inexactName * Number(mention.match !== 'exact') +
    WEIGHTS.extraStep * (path.length - 1)
  );
}
