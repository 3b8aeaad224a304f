import type { Bm25, Query } from './bm25.js';
import type { PassageIndex } from './passage-index.js';

/** What a passage that has all the question's terms gains, and again if its section or its document has, in dense deviations. */
const LEXICAL_WEIGHT = 3;

/**
 * One score for each passage. Ranks alone would lose how far ahead a passage is, so each search is put on a scale
 * that no corpus or encoder changes: BM25 as a share of the question's weight, and similarity in standard deviations.
 */
export function fuse(index: PassageIndex, query: Query, vector: Float32Array | undefined): Float32Array {
  const { owners } = index.places;
  const gain = LEXICAL_WEIGHT / (weightOf(query, index.byPassage) || 1);
  const [ofPassage, ofSection] = [index.byPassage.scores(query), index.bySection.scores(query)];
  const scores =
    vector && index.dense ? standardise(index.dense.vectors.scores(vector)) : new Float32Array(owners.length);
  for (let at = 0; at < scores.length; at++) scores[at] += gain * (ofPassage[at] + ofSection[owners[at]]);
  if (!index.documents) return scores;

  const { words, owners: documentOf } = index.documents;
  const [ofDocument, documentGain] = [words.scores(query), LEXICAL_WEIGHT / (weightOf(query, words) || 1)];
  // A passage that matches nothing is no candidate, whatever stands elsewhere in its document.
  return scores.map((score, at) =>
    score === 0 ? 0 : score + documentGain * ofDocument[documentOf[owners[at]]],
  );
}

export const weightOf = (query: Query, words: Bm25): number =>
  [...query].reduce((sum, [term, weight]) => sum + weight * words.rarity(term), 0);

function standardise(scores: Float32Array): Float32Array {
  let [sum, squares] = [0, 0];
  for (let at = 0; at < scores.length; at++) {
    sum += scores[at];
    squares += scores[at] ** 2;
  }
  const mean = sum / scores.length;
  const deviation = Math.sqrt(Math.max(squares / scores.length - mean ** 2, 1e-8));
  for (let at = 0; at < scores.length; at++) scores[at] = (scores[at] - mean) / deviation;
  return scores;
}
