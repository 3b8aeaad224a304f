import * as tf from '@tensorflow/tfjs-core';
import { HEADER } from './flatten.js';
import { isNumber } from './quantities.js';
import { argMax, cellsOfColumn, type Scores } from './scores.js';
import type { TapasSettings } from './settings.js';
import type { Sheet } from './sheet.js';

/** The column that the model prefers: the chance that each cell is selected, and its number or 0. */
interface SoftColumn {
  probabilities: tf.Tensor1D;
  values: number[];
}

const TINY = 1e-10;

export function softColumnOf(scores: Scores, sheet: Sheet): SoftColumn {
  const place = argMax(scores.columnChoice.arraySync());
  if (place === scores.columns.length) return { probabilities: tf.zeros([1]), values: [0] };
  const { quantities } = sheet.columns[scores.columns[place]];
  const inBody = scores.rows.map((row) => (row === HEADER ? 0 : 1));
  return {
    probabilities: tf.mul(tf.sigmoid(cellsOfColumn(scores, place)), inBody),
    values: scores.rows.map((row) => quantities[row]).map((value) => (isNumber(value) ? value : 0)),
  };
}

/** The soft SUM, AVERAGE and COUNT. */
function softResults({ probabilities, values }: SoftColumn): tf.Tensor1D {
  const count = tf.sum(probabilities);
  const sum = tf.sum(tf.mul(probabilities, values));
  return tf.stack([sum, tf.div(sum, tf.add(count, TINY)), count]) as tf.Tensor1D;
}

function huber<Errors extends tf.Tensor>(errors: Errors, delta: number): Errors {
  const squared = tf.minimum(errors, delta);
  return tf.mul(squared, tf.sub(errors, tf.mul(squared, 0.5)));
}

const sizeOf = (predicted: number, answer: number): number =>
  Math.max(Math.abs(predicted), Math.abs(answer)) + TINY;

/** The paper's J_aggr + J_scalar: the Huber loss of the operators' weighted mean. */
export function blendedLoss(
  logOperators: tf.Tensor1D,
  column: SoftColumn,
  answer: number,
  settings: TapasSettings,
): tf.Scalar {
  const shares = tf.softmax(tf.div(logOperators, settings.aggregation_temperature));
  const expected = tf.sum<tf.Scalar>(tf.mul(shares, softResults(column)));
  const error = tf.abs(tf.sub<tf.Scalar>(expected, answer));
  const scalarLoss = settings.use_normalized_answer_loss
    ? huber(tf.div<tf.Scalar>(error, sizeOf(expected.arraySync(), answer)), 1)
    : huber(error, settings.huber_loss_delta);
  const loss = tf.sub(
    tf.mul(scalarLoss, settings.answer_loss_importance),
    tf.mul(tf.logSumExp(logOperators), settings.aggregation_loss_weight),
  );
  return tf.mul(loss, scalarLoss.arraySync() > settings.answer_loss_cutoff ? 0 : 1);
}

/**
 * The log likelihood that some one operator gives the answer. The paper's loss is also met by a blend of operators,
 * or by a sum of fractions of cells where a count is wanted, and a short run settles on those. Here each operator has
 * its own Huber loss, of a relative error that includes how far its result varies with the cells that are drawn.
 */
export function perOperatorLoss(
  logOperators: tf.Tensor1D,
  column: SoftColumn,
  answer: number,
  settings: TapasSettings,
): tf.Scalar {
  const results = softResults(column);
  const [sum, average, count] = results.arraySync();
  const sizes = [sum, average, count].map((result) => sizeOf(result, answer));
  // How far selecting a cell moves each result. The bound keeps the gradients finite.
  const effects = column.values.map((value) =>
    [value, (value - average) / Math.max(count, 1), 1].map((effect, operator) =>
      Math.min((effect / sizes[operator]) ** 2, 1e6),
    ),
  );
  const doubts = tf.mul(column.probabilities, tf.sub(1, column.probabilities));
  const variances = tf.sum(tf.mul(tf.expandDims(doubts, 1), effects), 0);
  const biases = tf.mul(
    tf.sub(results, answer),
    sizes.map((size) => 1 / size),
  );
  const errors = tf.sqrt(tf.add(tf.add(tf.square(biases), variances), TINY));
  return tf.neg(
    tf.logSumExp<tf.Scalar>(tf.sub(logOperators, tf.mul(huber(errors, 1), settings.answer_loss_importance))),
  );
}
