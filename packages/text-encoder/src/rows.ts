import type { EncoderInput } from './tokenizer.js';

export const countTokens = (inputs: readonly EncoderInput[]): number =>
  inputs.reduce((sum, { ids }) => sum + ids.length, 0);

/** The row of each input's first token. The inputs' tokens lie one after another, with no padding. */
export function startsOf(inputs: readonly EncoderInput[]): number[] {
  let end = 0;
  return inputs.map(({ ids }) => (end += ids.length) - ids.length);
}

/** The rows of each input's tokens. */
export const rowsOf = (inputs: readonly EncoderInput[]): number[][] =>
  startsOf(inputs).map((start, place) => Array.from(inputs[place].ids, (_, token) => start + token));

/** Cuts a list into runs of at most `most` tokens, or of one item where that is longer. */
export function inChunks<Item>(
  items: readonly Item[],
  most: number,
  tokensOf: (item: Item) => number,
): Item[][] {
  const chunks: Item[][] = [];
  let tokens = 0;
  for (const item of items) {
    tokens += tokensOf(item);
    if (tokens > most || chunks.length === 0) {
      chunks.push([]);
      tokens = tokensOf(item);
    }
    chunks[chunks.length - 1].push(item);
  }
  return chunks;
}

export function joinFloats(parts: readonly Float32Array[]): Float32Array {
  if (parts.length === 1) return parts[0];
  const joined = new Float32Array(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((start, part) => (joined.set(part, start), start + part.length), 0);
  return joined;
}

/** Adds a share of row `from` of one matrix to row `to` of another. */
export function addRow(
  target: Float32Array,
  to: number,
  source: Float32Array,
  from: number,
  width: number,
  share = 1,
): void {
  for (let column = 0; column < width; column++)
    target[to * width + column] += share * source[from * width + column];
}
