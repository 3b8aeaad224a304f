import * as tf from '@tensorflow/tfjs-core';
import type { EncoderInput } from './tokenizer.js';

export const countTokens = (inputs: readonly EncoderInput[]): number =>
  inputs.reduce((sum, { ids }) => sum + ids.length, 0);

/** The row of each input's first token. The inputs' tokens lie one after another, with no padding. */
export function startsOf(inputs: readonly EncoderInput[]): number[] {
  let end = 0;
  return inputs.map(({ ids }) => (end += ids.length) - ids.length);
}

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

/** An operation on plain arrays, with its gradient. */
export function withGradient<Output extends tf.Tensor>(
  input: tf.Tensor,
  shape: number[],
  forward: (values: Float32Array) => {
    output: Float32Array;
    backward: (above: Float32Array) => Float32Array;
  },
): Output {
  return tf.customGrad(() => {
    const { output, backward } = forward(input.dataSync<'float32'>());
    return {
      value: tf.tensor(output, shape),
      gradFunc: (above: tf.Tensor) => tf.tensor(backward(above.dataSync<'float32'>()), input.shape),
    };
  })(input) as Output;
}

/** One row for each group of rows: their mean, or each column's greatest. An empty group gives zeros. */
export function poolRows(
  matrix: tf.Tensor2D,
  groups: readonly (readonly number[])[],
  mode: 'mean' | 'max' = 'mean',
): tf.Tensor2D {
  const [height, width] = matrix.shape;
  const outside = groups.flat().find((row) => row >>> 0 !== row || row >= height);
  if (outside !== undefined)
    throw new RangeError(`The matrix has ${height} rows, so it has no row ${outside}.`);

  return withGradient(matrix, [groups.length, width], (values) => {
    const output = new Float32Array(groups.length * width);
    /** Visits each number that counts, with the place that it counts towards and its share there. */
    const visit = (use: (from: number, to: number, share: number) => void) =>
      groups.forEach((rows, group) => {
        for (let column = 0; column < width && rows.length > 0; column++) {
          let top = rows[0] * width + column;
          for (const row of rows) {
            const from = row * width + column;
            if (mode === 'mean') use(from, group * width + column, 1 / rows.length);
            else if (values[from] > values[top]) top = from;
          }
          if (mode === 'max') use(top, group * width + column, 1);
        }
      });
    visit((from, to, share) => (output[to] += share * values[from]));
    return {
      output,
      backward(above) {
        const below = new Float32Array(values.length);
        visit((from, to, share) => (below[from] += share * above[to]));
        return below;
      },
    };
  });
}

/** Like `tf.gather`, whose gradient takes time in proportion to the square of the rows. */
export const takeRows = (matrix: tf.Tensor2D, rows: readonly number[]): tf.Tensor2D =>
  poolRows(
    matrix,
    rows.map((row) => [row]),
  );
