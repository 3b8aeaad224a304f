import * as tf from '@tensorflow/tfjs-core';
import { HEADER, type Piece } from './flatten.js';

/** The logits for one question, over all the pieces that were read for it. */
export interface Scores {
  /** The table's row for each line of `cells`. Each piece starts with a header. */
  rows: number[];
  columns: number[];
  /** One for each line and column. */
  cells: tf.Tensor2D;
  /** One for each column, and a last for "no column". */
  columnChoice: tf.Tensor1D;
  aggregation?: tf.Tensor1D;
}

/** What the heads give for one piece. */
export interface PieceLogits {
  piece: Piece;
  /** For the question and then each cell, the mean of its tokens' logits as a cell and as a column. */
  runs: tf.Tensor2D;
  aggregation?: tf.Tensor1D;
}

const IMPOSSIBLE = -10_000;

/** A column's logit is the mean of its cells', and an operator's the mean of the pieces'. */
export function poolScores(pieces: readonly PieceLogits[], allowsNoColumn: boolean): Scores {
  const { columns } = pieces[0].piece;
  const rows = pieces.flatMap(({ piece }) => [HEADER, ...piece.rows]);
  const [cells, asColumns] = tf
    .unstack(tf.concat(pieces.map(({ runs }) => tf.slice(runs, [1, 0]))), 1)
    .map((logits) => tf.reshape<tf.Rank.R2>(logits, [rows.length, columns.length]));
  // The question's own tokens speak for "no column".
  const noColumn = allowsNoColumn
    ? tf.reshape(tf.slice(pieces[0].runs, [0, 1], [1, 1]), [1])
    : tf.tensor1d([IMPOSSIBLE]);
  const aggregations = pieces.flatMap(({ aggregation }) => aggregation ?? []);
  return {
    rows,
    columns,
    cells,
    columnChoice: tf.concat([tf.mean(asColumns, 0), noColumn]) as tf.Tensor1D,
    aggregation: aggregations.length > 0 ? tf.mean<tf.Tensor1D>(tf.stack(aggregations), 0) : undefined,
  };
}

export const argMax = (values: readonly number[]): number =>
  values.reduce((best, value, place) => (value > values[best] ? place : best), 0);

/** The logits of one column's cells, by its place among those read. */
export const cellsOfColumn = ({ cells }: Scores, place: number): tf.Tensor1D =>
  tf.reshape(tf.slice(cells, [0, place], [-1, 1]), [-1]);
