import * as tf from '@tensorflow/tfjs-core';
import { HEADER } from './flatten.js';
import { isNumber } from './quantities.js';
import { argMax, cellsOfColumn, type Scores } from './scores.js';
import type { Sheet } from './sheet.js';
import type { Supervision } from './supervision.js';
import type { Cell } from './table.js';

export interface LossSettings {
  /** An answer that is both a cell and a number is taken as computed if the operators together pass this. */
  cellSelectionPreference: number;
  huberDelta: number;
  /** Whether the error is measured relative to the larger of the answer and the prediction. */
  normalised: boolean;
  /** A question whose Huber loss is above this teaches nothing. */
  cutoff: number;
  answerWeight: number;
  aggregationWeight: number;
  aggregationTemperature: number;
}

export interface Target extends Supervision {
  sheet: Sheet;
  /** How many rows each row stands for, where only a sample was read. */
  weights?: ReadonlyMap<number, number>;
}

const TINY = 1e-10;

const at = (values: tf.Tensor1D, place: number): tf.Scalar => tf.sum(tf.slice(values, place, 1));

/** One question's loss, as in section 3 of Herzig et al. (2020). */
export function questionLoss(scores: Scores, target: Target, settings: LossSettings): tf.Scalar {
  if (!scores.aggregation) return selectionLoss(scores, target);
  const logOperators = tf.logSoftmax(scores.aggregation);
  const computed = 1 - Math.exp(logOperators.arraySync()[0]);
  if (
    target.scalar === undefined ||
    (target.cells.length > 0 && computed <= settings.cellSelectionPreference)
  ) {
    return tf.sub(selectionLoss(scores, target), tf.mul(at(logOperators, 0), settings.aggregationWeight));
  }

  const operators = tf.softmax(tf.div(tf.slice(scores.aggregation, 1), settings.aggregationTemperature));
  const expected = tf.sum<tf.Scalar>(tf.mul(operators, softResults(scores, target.sheet)));
  const scalarLoss = huberLoss(expected, target.scalar, settings);
  const loss = tf.sub<tf.Scalar>(
    tf.mul(scalarLoss, settings.answerWeight),
    tf.mul(tf.logSumExp(tf.slice(logOperators, 1)), settings.aggregationWeight),
  );
  return tf.mul(loss, scalarLoss.arraySync() > settings.cutoff ? 0 : 1);
}

/** J_columns + J_cells, for the column that holds most of the answer. */
function selectionLoss(scores: Scores, { cells, weights }: Target): tf.Scalar {
  const within = (column: number): Cell[] => cells.filter((cell) => cell[1] === column);
  const place = argMax(scores.columns.map((column) => within(column).length));
  const selected = new Set(within(scores.columns[place]).map(([row]) => row));
  const signs = scores.rows.map((row) => (selected.has(row) ? -1 : 1));
  const crossEntropy = tf.softplus(tf.mul(cellsOfColumn(scores, place), signs));
  const shares = scores.rows.map((row) => (weights?.get(row) ?? 1) / scores.rows.length);
  return tf.sub(tf.sum(tf.mul(crossEntropy, shares)), at(tf.logSoftmax(scores.columnChoice), place));
}

/** The soft SUM, AVERAGE and COUNT of the column that the model prefers. */
function softResults(scores: Scores, sheet: Sheet): tf.Tensor1D {
  const place = argMax(scores.columnChoice.arraySync());
  if (place === scores.columns.length) return tf.zeros([3]);
  const { quantities } = sheet.columns[scores.columns[place]];
  const inBody = scores.rows.map((row) => (row === HEADER ? 0 : 1));
  const values = scores.rows.map((row) => quantities[row]).map((value) => (isNumber(value) ? value : 0));
  const probabilities = tf.mul(tf.sigmoid(cellsOfColumn(scores, place)), inBody);
  const count = tf.sum(probabilities);
  const sum = tf.sum(tf.mul(probabilities, values));
  return tf.stack([sum, tf.div(sum, tf.add(count, TINY)), count]) as tf.Tensor1D;
}

/** J_scalar. */
function huberLoss(expected: tf.Scalar, answer: number, { normalised, huberDelta }: LossSettings): tf.Scalar {
  const scale = normalised ? Math.max(Math.abs(expected.arraySync()), Math.abs(answer)) + TINY : 1;
  const delta = normalised ? 1 : huberDelta;
  const error = tf.abs(tf.div<tf.Scalar>(tf.sub(expected, answer), scale));
  return error.arraySync() < delta
    ? tf.mul(tf.square(error), 0.5)
    : tf.sub(tf.mul(error, delta), 0.5 * delta ** 2);
}
