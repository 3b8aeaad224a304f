import * as tf from '@tensorflow/tfjs-core';
import { blendedLoss, perOperatorLoss, softColumnOf } from './scalar-loss.js';
import { argMax, cellsOfColumn, type Scores } from './scores.js';
import type { TapasSettings } from './settings.js';
import type { Sheet } from './sheet.js';
import type { Supervision } from './supervision.js';
import type { Cell } from './table.js';

export interface Target extends Supervision {
  sheet: Sheet;
  /** How many rows each row stands for, where only a sample was read. */
  weights?: ReadonlyMap<number, number>;
}

const at = (values: tf.Tensor1D, place: number): tf.Scalar => tf.sum(tf.slice(values, place, 1));

/** One question's loss, after Herzig et al. (2020). */
export function questionLoss(scores: Scores, target: Target, settings: TapasSettings): tf.Scalar {
  if (!scores.aggregation) return selectionLoss(scores, target);
  const logOperators = tf.logSoftmax(scores.aggregation);
  // An answer that is both a cell and a number is taken as whichever the model already expects.
  const computed = 1 - Math.exp(logOperators.arraySync()[0]);
  if (
    target.scalar === undefined ||
    (target.cells.length > 0 && computed <= settings.cell_selection_preference)
  ) {
    return tf.sub(
      selectionLoss(scores, target),
      tf.mul(at(logOperators, 0), settings.aggregation_loss_weight),
    );
  }
  const scalarLoss = settings.answer_loss_per_operator ? perOperatorLoss : blendedLoss;
  return scalarLoss(tf.slice(logOperators, 1), softColumnOf(scores, target.sheet), target.scalar, settings);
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
