import type { Question, Span } from '@kbqa/candidate-gen';
import type { Prediction } from './keqa.js';

/** The terms of the joint distance, in the paper's order. */
export const TERMS = ['predicate', 'head', 'tail', 'name', 'label'] as const;
export type Term = (typeof TERMS)[number];

/** A subject and a path. It has no object: no term reads one, so an unknown value changes nothing. */
export interface CandidateFact {
  head: Float32Array;
  predicate: Float32Array;
  /** Where the question names the subject, and how like the name those words are, from 0 to 1. */
  mention: Span & { similarity?: number };
  /** The stems of the words in the path's labels. */
  label: readonly string[];
}

/**
 * Equation 9's terms, as [fact, sample, term]:
 * ‖p − p̂‖, ‖h − ĥ‖, ‖f(h, p) − f(ĥ, p̂)‖ with TransE's f(h, p) = h + p, and 1 − sim for each of the two names.
 */
export function termsOf(
  { stems }: Pick<Question, 'stems'>,
  facts: readonly CandidateFact[],
  prediction: Prediction,
): Float32Array {
  const { samples, named } = prediction;
  const terms = new Float32Array(facts.length * samples * TERMS.length);
  let next = 0;
  for (const { head, predicate, mention, label } of facts) {
    const places = label.map((stem) => stems.indexOf(stem)).filter((place) => place !== -1);
    for (let sample = 0; sample < samples; sample++) {
      let [predicateSquares, headSquares, tailSquares] = [0, 0, 0];
      for (let at = 0, from = sample * head.length; at < head.length; at++, from++) {
        const predicateGap = predicate[at] - prediction.predicate[from];
        const headGap = head[at] - prediction.head[from];
        predicateSquares += predicateGap ** 2;
        headSquares += headGap ** 2;
        tailSquares += (headGap + predicateGap) ** 2;
      }
      let [detected, inMention, inLabel] = [0, 0, 0];
      for (let word = 0; word < stems.length; word++) {
        const chance = named[word * samples + sample];
        detected += chance;
        if (word >= mention.start && word < mention.end) inMention += chance;
        if (places.includes(word)) inLabel += 1 - chance;
      }
      terms[next++] = Math.sqrt(predicateSquares);
      terms[next++] = Math.sqrt(headSquares);
      terms[next++] = Math.sqrt(tailSquares);
      terms[next++] = 1 - (mention.similarity ?? 1) * dice(inMention, mention.end - mention.start, detected);
      terms[next++] = 1 - dice(inLabel, label.length, stems.length - detected);
    }
  }
  return terms;
}

const dice = (shared: number, first: number, second: number): number =>
  shared > 0 ? (2 * shared) / (first + second) : 0;

/** The weight of each term, and the joint distance at which a fact is as likely as "none of these". */
export type DistanceWeights = Record<Term | 'reach', number>;

/** The log odds of each row of terms against "none of these": how far within reach its joint distance is. */
export function scoresOf(terms: Float32Array, weights: DistanceWeights): number[] {
  const factors = TERMS.map((term) => weights[term]);
  const scores: number[] = [];
  for (let at = 0; at < terms.length;) {
    let score = weights.reach;
    for (const factor of factors) score -= factor * terms[at++];
    scores.push(score);
  }
  return scores;
}
