import type { Span } from '@kbqa/candidate-gen';
import { jointLoss, scoreMatrix, stackRows } from '@kbqa/joint-scorer';
import type { Kernels } from '@kbqa/simd-kernels';
import type { DistanceWeights } from './joint-distance.js';
import { addScaled, dot } from './vectors.js';

/** Keeps a distance's gradient finite at zero. */
const TINY = 1e-4;

// Each function gives a batch's summed loss, and adds to `gradient`, which is laid out like the model's outputs.

/** ‖target − prediction‖, as in the paper. A question with no target adds nothing. */
export function regressionLoss(
  predictions: Float32Array,
  targets: readonly (Float32Array | undefined)[],
  gradient: Float32Array,
): number {
  let loss = 0;
  targets.forEach((target, row) => {
    if (!target) return;
    const size = target.length;
    const gap = predictions.slice(row * size, (row + 1) * size);
    addScaled(gap, 0, -1, target, 0, size);
    const distance = Math.sqrt(dot(gap, 0, gap, 0, size) + TINY);
    addScaled(gradient, row * size, 1 / distance, gap, 0, size);
    loss += distance;
  });
  return loss;
}

/**
 * A softmax over the distances to some vectors, and "none of these". `right` holds each question's vector by its
 * place in the list, or -1 for none.
 */
export function contrastLoss(
  kernels: Kernels,
  predictions: Float32Array,
  { vectors, right }: { vectors: readonly Float32Array[]; right: readonly number[] },
  { predicate: sharpness, reach }: Pick<DistanceWeights, 'predicate' | 'reach'>,
  gradient: Float32Array,
): number {
  const size = predictions.length / right.length;
  const matrix = scoreMatrix(kernels, predictions, stackRows(vectors), size);
  const { scores: products, columns } = matrix;
  const squares = vectors.map((vector) => dot(vector, 0, vector, 0, size));
  const productGradient = new Float32Array(products.length);
  let total = 0;
  right.forEach((place, row) => {
    const own = dot(predictions, row * size, predictions, row * size, size);
    const distances = squares.map((square, column) =>
      Math.sqrt(Math.max(0, own + square - 2 * products[row * columns + column]) + TINY),
    );
    const scores = distances.map((distance) => reach - sharpness * distance);
    const { loss, gradient: slopes } = jointLoss(scores, place === -1 ? [] : [place], true);
    let sum = 0;
    slopes.forEach((slope, column) => {
      sum += productGradient[row * columns + column] = (sharpness * slope) / distances[column];
    });
    addScaled(gradient, row * size, -sum, predictions, row * size, size);
    total += loss;
  });
  addScaled(gradient, 0, 1, matrix.backward(productGradient).contexts, 0, gradient.length);
  return total;
}

/** The cross-entropy of each word's being in the mention. A question with no mention adds nothing. */
export function taggingLoss(
  logOdds: Float32Array,
  questions: readonly { tokens: readonly number[]; mention?: Span }[],
  gradient: Float32Array,
): number {
  let total = 0;
  let first = 0;
  for (const { tokens, mention } of questions) {
    for (let word = 0; mention && word < tokens.length; word++) {
      const named = word >= mention.start && word < mention.end;
      const { loss, gradient: slopes } = jointLoss([logOdds[first + word]], named ? [0] : [], true);
      gradient[first + word] += slopes[0];
      total += loss;
    }
    first += tokens.length;
  }
  return total;
}
