import { checkSameLength, checkVersion } from './checks.js';
import { sigmoid } from './newton.js';

/** A number to add to the log odds, or a test of whether a column is at most a threshold. */
export type Tree = number | [column: number, threshold: number, atMost: Tree, above: Tree];

export interface BoostedTrees {
  version?: number;
  intercept: number;
  trees: Tree[];
}

export interface BoostingOptions {
  /** 150 trees of depth 3, each taken at a rate of 0.04, unless given. */
  trees?: number;
  depth?: number;
  rate?: number;
  /** The fewest rows in a leaf. 40 unless given. */
  leastLeaf?: number;
  /** How much each row counts. */
  weights?: ArrayLike<number>;
}

type Rows = readonly ArrayLike<number>[];

/** Splits are sought among this many quantiles of each column. */
const BINS = 32;
/** Keeps a leaf of sure rows, whose curvature is tiny, from taking a huge step. */
const RIDGE = 1;

/** Gradient-boosted trees for log loss. Given thousands of rows, they find what a linear model cannot. */
export function fitBoostedTrees(
  rows: Rows,
  labels: readonly boolean[],
  options: BoostingOptions = {},
): BoostedTrees {
  const { trees: count = 150, depth = 3, rate = 0.04, leastLeaf = 40, weights = rows.map(() => 1) } = options;
  checkSameLength('rows', rows, labels);
  const columns = Array.from(rows.at(0) ?? [], (_, column) => binned(rows, column));
  const weightOf = (wanted: boolean): number =>
    labels.reduce((sum, label, row) => sum + (label === wanted ? weights[row] : 0), 0.5);
  const intercept = Math.log(weightOf(true) / weightOf(false));
  const logOdds = new Float64Array(rows.length).fill(intercept);
  const [slopes, curvatures] = [new Float64Array(rows.length), new Float64Array(rows.length)];

  function grow(members: number[], levels: number): Tree {
    const split = levels > 0 ? bestSplit(members, columns, slopes, curvatures, leastLeaf) : undefined;
    if (split) {
      const { bins, thresholds } = columns[split.column];
      const side = (atMost: boolean): Tree =>
        grow(
          members.filter((row) => bins[row] <= split.bin === atMost),
          levels - 1,
        );
      return [split.column, thresholds[split.bin], side(true), side(false)];
    }
    const step = (rate * sumOver(members, slopes)) / (sumOver(members, curvatures) + RIDGE);
    for (const row of members) logOdds[row] += step;
    return step;
  }

  const trees = Array.from({ length: count }, () => {
    labels.forEach((label, row) => {
      const chance = sigmoid(logOdds[row]);
      slopes[row] = weights[row] * (Number(label) - chance);
      curvatures[row] = weights[row] * chance * (1 - chance);
    });
    return grow([...rows.keys()], depth);
  });
  return { version: 1, intercept, trees };
}

/** The probability that the row is positive. */
export function predictBoostedTrees(model: BoostedTrees, row: ArrayLike<number>): number {
  checkVersion(model);
  let logOdds = model.intercept;
  for (let node of model.trees) {
    while (typeof node !== 'number') node = row[node[0]] <= node[1] ? node[2] : node[3];
    logOdds += node;
  }
  return sigmoid(logOdds);
}

interface Column {
  thresholds: number[];
  /** For each row, the first threshold that it does not exceed. */
  bins: Uint8Array;
}

function binned(rows: Rows, column: number): Column {
  const sorted = Float64Array.from(rows, (row) => row[column]).sort();
  const quantiles = Array.from(
    { length: BINS },
    (_, bin) => sorted[Math.ceil(((bin + 1) * sorted.length) / BINS) - 1],
  );
  // The least value is a threshold too, so that a flag which is nearly always set can still split.
  const thresholds = [...new Set([sorted[0], ...quantiles])];
  return {
    thresholds,
    bins: Uint8Array.from(rows, (row) => thresholds.findIndex((threshold) => row[column] <= threshold)),
  };
}

const sumOver = (members: readonly number[], values: Float64Array): number =>
  members.reduce((sum, row) => sum + values[row], 0);

/** The split that most lowers the loss, to second order. */
function bestSplit(
  members: readonly number[],
  columns: readonly Column[],
  slopes: Float64Array,
  curvatures: Float64Array,
  leastLeaf: number,
): { column: number; bin: number } | undefined {
  const [slope, curvature] = [sumOver(members, slopes), sumOver(members, curvatures)];
  const gainOf = (first: number, second: number): number => (first * first) / (second + RIDGE);
  let best: { column: number; bin: number } | undefined;
  let mostGain = gainOf(slope, curvature);
  const sums = new Float64Array(3 * (BINS + 1));
  columns.forEach(({ bins, thresholds }, column) => {
    sums.fill(0);
    for (const row of members) {
      const at = 3 * bins[row];
      sums[at] += slopes[row];
      sums[at + 1] += curvatures[row];
      sums[at + 2]++;
    }
    for (let bin = 0, first = 0, second = 0, size = 0; bin < thresholds.length; bin++) {
      [first, second, size] = [first + sums[3 * bin], second + sums[3 * bin + 1], size + sums[3 * bin + 2]];
      const gain = gainOf(first, second) + gainOf(slope - first, curvature - second);
      if (gain > mostGain && Math.min(size, members.length - size) >= leastLeaf)
        [best, mostGain] = [{ column, bin }, gain];
    }
  });
  return best;
}
