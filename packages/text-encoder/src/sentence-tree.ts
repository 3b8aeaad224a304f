import type { KbIndex } from '@kbqa/kb-index';
import { findBranches, type BranchOptions } from './branches.js';
import type { Encoder } from './encoder.js';
import { markOf, MARKS } from './relation-marks.js';
import { SEGMENTS, type EncoderInput } from './tokenizer.js';

export interface KnowledgeOptions extends BranchOptions {
  /** Without one, the model is plain BERT. */
  kb?: KbIndex;
  /** The most tokens that branches add to a pair. They never push out its own. The default is 64. */
  knowledgeTokens?: number;
  /** False lets every token see every other. */
  visibleMatrix?: boolean;
  /** With `relations`, training learns a mark for each, for the entities that it links. False keeps to the paper. */
  marks?: boolean;
}

/**
 * A pair of texts with facts hung on the entities that they name. The branches' tokens come after the texts':
 * the encoder knows where a token stands only by its soft position and by what it can see.
 */
export function sentenceTree(
  encoder: Encoder,
  first: string,
  second: string,
  options: KnowledgeOptions,
): EncoderInput {
  const { tokenizer, maxTokens, config } = encoder;
  const { kb, knowledgeTokens = 64, visibleMatrix = true } = options;
  const trunk = tokenizer.pair(first, second, maxTokens);
  const texts = [first, second] as const;
  const ids = Array.from(trunk.ids);
  const segments = Array.from(trunk.types?.[SEGMENTS] ?? []);
  const marks = ids.map(() => 0);
  const positions = [...ids.keys()];
  // The first token of each text, and its [SEP].
  const starts = [1, segments.indexOf(1)];
  const ends = [starts[1] - 1, ids.length - 1];
  /** Each group's tokens see one another. */
  const groups = [[...positions]];

  for (const { side, start, end, wording, object, links } of kb ? findBranches(kb, texts, options) : []) {
    const pieces = tokenizer.ids(`${wording} ${object}`);
    if (ids.length + pieces.length > trunk.ids.length + knowledgeTokens) continue;
    const [from, to] = [start, end].map(
      (at) => starts[side] + tokenizer.ids(texts[side].slice(0, at)).length,
    );
    if (to > ends[side] || to + pieces.length > config.max_position_embeddings) continue;
    groups.push([...range(from, to - from), ...range(ids.length, pieces.length)]);
    positions.push(...range(to, pieces.length));
    segments.push(...pieces.map(() => side));
    ids.push(...pieces);
    marks.push(...pieces.map(() => 0));
    if (links && marks[from] === 0) marks.fill(markOf(encoder, wording, side), from, to);
  }
  if (groups.length === 1) return trunk;

  const visible = new Uint8Array(ids.length ** 2);
  for (const group of groups) {
    for (const row of group) for (const column of group) visible[row * ids.length + column] = 1;
  }
  const types = { [SEGMENTS]: segments, ...(marks.some(Boolean) && { [MARKS]: marks }) };
  return { ids, positions, types, ...(visibleMatrix && { visible }) };
}

const range = (first: number, length: number): number[] => Array.from({ length }, (_, step) => first + step);
