import type { Cells } from './cells.js';
import { hiddenLoss, jointLoss, pooledLoss } from './losses.js';
import type { ScoreMatrix } from './score-matrix.js';
import { crossEntropy, type Loss } from './softmax.js';

/** What training minimises. */
export interface Objective {
  /** `pooled` is the paper's two softmaxes, and `joint` is one over (entity, path) pairs. */
  softmax: 'pooled' | 'joint';
  /** Whether the joint softmax has a "none of these" outcome. */
  none: boolean;
  /** The weight of the loss with the right path hidden. */
  hiding: number;
  /** Whether the right context must also pick its path from all of the batch's. */
  batchNegatives: boolean;
}

/** A question of a batch. Its cells are rows and columns of the batch's score matrix. */
export interface BatchQuestion {
  cells: Cells;
  /** The cells that are right. There is none when the question should be declined. */
  right: readonly number[];
}

export interface BatchLoss {
  loss: number;
  /** With respect to the score matrix, and to each cell's bonus. */
  matrixGradient: Float32Array;
  bonusGradient: Float32Array;
}

/** The summed loss of a batch. A cell's score is its entry in the matrix plus its bonus, from features and priors. */
export function batchLoss(
  questions: readonly BatchQuestion[],
  { scores: matrix, columns }: Pick<ScoreMatrix, 'scores' | 'columns'>,
  bonuses: Float32Array,
  objective: Objective,
): BatchLoss {
  const matrixGradient = new Float32Array(matrix.length);
  const bonusGradient = new Float32Array(bonuses.length);
  let total = 0;
  let first = 0;
  for (const { cells, right } of questions) {
    const entries = cells.contexts.map((row, cell) => row * columns + cells.paths[cell]);
    const scores = entries.map((entry, cell) => matrix[entry] + bonuses[first + cell]);
    const add = ({ loss, gradient }: Loss, weight: number): void => {
      total += weight * loss;
      entries.forEach((entry, cell) => {
        matrixGradient[entry] += weight * gradient[cell];
        bonusGradient[first + cell] += weight * gradient[cell];
      });
    };

    // Without "none of these", a question to decline has no outcome to aim at.
    if (objective.softmax === 'joint' && (objective.none || right.length > 0))
      add(jointLoss(scores, right, objective.none), 1);
    else if (right.length > 0) add(pooledLoss(scores, cells, right), 1);
    if (objective.hiding > 0 && right.length > 0) add(hiddenLoss(scores, cells, right), objective.hiding);
    if (objective.batchNegatives && right.length > 0) {
      const row = cells.contexts[right[0]] * columns;
      const paths = [...new Set(right.map((cell) => cells.paths[cell]))];
      const { loss, gradient } = crossEntropy(matrix.subarray(row, row + columns), paths);
      total += loss;
      for (let column = 0; column < columns; column++) matrixGradient[row + column] += gradient[column];
    }
    first += entries.length;
  }
  return { loss: total, matrixGradient, bonusGradient };
}
