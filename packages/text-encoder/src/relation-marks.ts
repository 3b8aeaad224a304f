import type { Encoder } from './encoder.js';
import { SEGMENTS } from './tokenizer.js';

/**
 * Beyond the paper: an embedding for each relation that links the two texts, added to the entity's own tokens.
 * A few thousand pairs teach a pretrained encoder to use these, but hardly to use the branches.
 */
export const MARKS = 'relation_marks';

/** The relations that the checkpoint has marks for. */
export const markedRelations = ({ config }: Encoder): readonly string[] =>
  (config[MARKS] as string[] | undefined) ?? [];

/** Row 0 is for no mark. "A is a kind of B" says something else on each side, so each relation has two. */
export function markOf(encoder: Encoder, wording: string, side: 0 | 1): number {
  const at = markedRelations(encoder).indexOf(wording);
  return at < 0 ? 0 : 1 + 2 * at + side;
}

/** They start at zero, so the encoder's outputs are as they were. */
export function addMarks({ weights, config }: Encoder, wordings: readonly string[]): void {
  weights.get(`embeddings.${MARKS}.weight`, [1 + 2 * wordings.length, config.hidden_size], 0);
  config[MARKS] = wordings;
}

/** Moves what the row for no mark has learned into the segments, for the libraries that ignore this table. */
export function zeroUnmarked({ embeddings: { types } }: Encoder): void {
  const [marks, segments] = [types.get(MARKS), types.get(SEGMENTS)];
  if (!marks || !segments) return;
  const unmarked = marks.values.slice(0, marks.columns);
  marks.values.forEach((value, at) => (marks.values[at] = value - unmarked[at % marks.columns]));
  segments.values.forEach((value, at) => (segments.values[at] = value + unmarked[at % marks.columns]));
}
