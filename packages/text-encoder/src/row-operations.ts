import * as tf from '@tensorflow/tfjs-core';
import { addRow } from './rows.js';

type Groups = readonly (readonly number[])[];

interface Differentiable {
  output: Float32Array;
  backward: (above: Float32Array) => Float32Array;
}

/** An operation on plain arrays, with its gradient. */
export function withGradient<Output extends tf.Tensor>(
  input: tf.Tensor,
  shape: number[],
  forward: (values: Float32Array) => Differentiable,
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
export function poolRows(matrix: tf.Tensor2D, groups: Groups, mode: 'mean' | 'max' = 'mean'): tf.Tensor2D {
  const pool = { mean: meanOfRows, max: greatestOfRows }[mode];
  if (!pool) throw new RangeError(`There is no pooling called "${mode}".`);
  const [height, width] = matrix.shape;
  const outside = groups.flat().find((row) => row >>> 0 !== row || row >= height);
  if (outside !== undefined)
    throw new RangeError(`The matrix has ${height} rows, so it has no row ${outside}.`);

  return withGradient(matrix, [groups.length, width], (values) => pool(values, groups, width));
}

function meanOfRows(values: Float32Array, groups: Groups, width: number): Differentiable {
  const output = new Float32Array(groups.length * width);
  groups.forEach((rows, group) => {
    for (const row of rows) addRow(output, group, values, row, width, 1 / rows.length);
  });
  return {
    output,
    backward(above) {
      const below = new Float32Array(values.length);
      groups.forEach((rows, group) => {
        for (const row of rows) addRow(below, row, above, group, width, 1 / rows.length);
      });
      return below;
    },
  };
}

function greatestOfRows(values: Float32Array, groups: Groups, width: number): Differentiable {
  const sources = new Int32Array(groups.length * width).map((_, at) => {
    let top = -1;
    for (const row of groups[Math.floor(at / width)]) {
      const from = row * width + (at % width);
      if (top < 0 || values[from] > values[top]) top = from;
    }
    return top;
  });
  return {
    output: new Float32Array(sources.length).map((_, at) => values[sources[at]] ?? 0),
    backward(above) {
      const below = new Float32Array(values.length);
      sources.forEach((from, at) => from >= 0 && (below[from] += above[at]));
      return below;
    },
  };
}

/** Like `tf.gather`, whose gradient takes time in proportion to the square of the rows. */
export const takeRows = (matrix: tf.Tensor2D, rows: readonly number[]): tf.Tensor2D =>
  poolRows(
    matrix,
    rows.map((row) => [row]),
  );

export const toUnitLength = (rows: tf.Tensor2D): tf.Tensor2D =>
  tf.mul(rows, tf.rsqrt(tf.add(tf.sum(tf.square(rows), 1, true), 1e-24)));
