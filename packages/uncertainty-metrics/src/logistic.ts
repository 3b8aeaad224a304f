import { checkSameLength, checkVersion } from './checks.js';
import { minimiseLogLoss, sigmoid } from './newton.js';

export interface LogisticModel {
  version?: number;
  /** They apply to rows as given, whether or not the fit standardised them. */
  coefficients: number[];
  intercept: number;
}

export interface LogisticOptions {
  /** The strength of the penalty: scikit-learn's `1 / C`. 1 unless given. */
  l2?: number;
  /** How much each row counts. */
  weights?: ArrayLike<number>;
  /** The penalty pulls the coefficients and the intercept towards this model, so any rows will do, or none. */
  prior?: LogisticModel;
  /** Penalises the coefficients as if each column had mean 0 and variance 1. */
  standardize?: boolean;
}

type Rows = readonly ArrayLike<number>[];

/** Logistic regression. With no options it equals scikit-learn's `LogisticRegression()`. */
export function fitLogistic(
  rows: Rows,
  labels: readonly boolean[],
  options: LogisticOptions = {},
): LogisticModel {
  checkSameLength('rows', rows, labels);
  if (!options.prior && !(labels.includes(true) && labels.includes(false))) {
    throw new RangeError('Logistic regression needs rows of both classes. Add some, or give a prior.');
  }
  return fitToTargets(rows, Float64Array.from(labels, Number), options);
}

/** The probability that the row is positive. */
export function predictLogistic(model: LogisticModel, row: ArrayLike<number>): number {
  checkVersion(model);
  checkWidth(row, model.coefficients.length);
  return sigmoid(logitOf(model, row));
}

/** The same fit, to targets anywhere between 0 and 1. */
export function fitToTargets(rows: Rows, targets: Float64Array, options: LogisticOptions): LogisticModel {
  const { l2 = 1, weights = new Float64Array(rows.length).fill(1), prior, standardize = false } = options;
  checkSameLength('weights', weights, targets);
  if (!(l2 >= 0 && l2 < Infinity)) throw new RangeError(`l2 must be a finite number from 0, not ${l2}.`);
  const width = prior?.coefficients.length ?? rows[0].length;
  for (const row of rows) checkWidth(row, width);
  const columns = Array.from({ length: width }, (_, column) =>
    standardize ? momentsOf(rows, column, weights) : { mean: 0, deviation: 1 },
  );

  // The unknowns are the changes to the prior, and the last of them is the intercept's.
  const design = new Float64Array(rows.length * (width + 1)).fill(1);
  rows.forEach((row, index) => {
    if (!(weights[index] >= 0))
      throw new RangeError(`Weight ${index} is ${weights[index]}; it must be 0 or more.`);
    for (let column = 0; column < width; column++) {
      if (!Number.isFinite(row[column]))
        throw new RangeError(`Row ${index}, column ${column} is ${row[column]}.`);
      design[index * (width + 1) + column] = (row[column] - columns[column].mean) / columns[column].deviation;
    }
  });
  const offsets = prior
    ? Float64Array.from(rows, (row) => logitOf(prior, row))
    : new Float64Array(rows.length);
  const penalties = new Float64Array(width + 1).fill(l2, 0, prior ? width + 1 : width);
  const changes = minimiseLogLoss({ design, offsets, targets, weights, penalties });

  let intercept = (prior?.intercept ?? 0) + changes[width];
  const coefficients = columns.map(({ mean, deviation }, column) => {
    const change = changes[column] / deviation;
    intercept -= change * mean;
    return (prior?.coefficients[column] ?? 0) + change;
  });
  return { version: 1, coefficients, intercept };
}

function logitOf({ coefficients, intercept }: LogisticModel, row: ArrayLike<number>): number {
  let logit = intercept;
  for (let column = 0; column < coefficients.length; column++) logit += coefficients[column] * row[column];
  return logit;
}

function checkWidth(row: ArrayLike<number>, width: number): void {
  if (row.length !== width)
    throw new RangeError(`A row has ${row.length} numbers, but the model takes ${width}.`);
}

function momentsOf(
  rows: Rows,
  column: number,
  weights: ArrayLike<number>,
): { mean: number; deviation: number } {
  let total = 0;
  let sum = 0;
  for (let index = 0; index < rows.length; index++) {
    total += weights[index];
    sum += weights[index] * rows[index][column];
  }
  const mean = total > 0 ? sum / total : 0;
  let squares = 0;
  for (let index = 0; index < rows.length; index++)
    squares += weights[index] * (rows[index][column] - mean) ** 2;
  const deviation = Math.sqrt(squares / total);
  // The spread of a constant column is rounding error, which must not be scaled up.
  return { mean, deviation: deviation > 1e-9 * Math.max(1, Math.abs(mean)) ? deviation : 1 };
}
