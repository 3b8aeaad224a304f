import { solveCholesky } from './cholesky.js';

/** Weighted log loss of `offset + design · x`, plus `penalty / 2 · x²` for each unknown. */
export interface LogisticProblem {
  /** Flat, as [row, unknown]. */
  design: Float64Array;
  offsets: Float64Array;
  targets: Float64Array;
  weights: ArrayLike<number>;
  penalties: Float64Array;
}

const MAX_STEPS = 100;
const TOLERANCE = 1e-12;

export const sigmoid = (logit: number): number => 1 / (1 + Math.exp(-logit));

const softplus = (logit: number): number => Math.max(logit, 0) + Math.log1p(Math.exp(-Math.abs(logit)));

/** Newton's method. A step is halved until it lowers the loss, so it converges from anywhere. */
export function minimiseLogLoss(problem: LogisticProblem): Float64Array {
  let point = pointAt(problem, new Float64Array(problem.penalties.length));
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const { unknowns, logits, loss } = point;
    const direction = newtonDirection(problem, unknowns, logits);
    const negligible = TOLERANCE * (1 + loss);
    for (let size = 1; ; size /= 2) {
      if (size < TOLERANCE) return unknowns;
      point = pointAt(
        problem,
        unknowns.map((value, index) => value - size * direction[index]),
      );
      if (point.loss <= loss + negligible) break;
    }
    if (loss - point.loss <= negligible) break;
  }
  return point.unknowns;
}

function pointAt({ design, offsets, targets, weights, penalties }: LogisticProblem, unknowns: Float64Array) {
  const size = unknowns.length;
  const logits = offsets.slice();
  let loss = unknowns.reduce((sum, value, index) => sum + (penalties[index] * value * value) / 2, 0);
  for (let row = 0; row < logits.length; row++) {
    let logit = logits[row];
    for (let index = 0; index < size; index++) logit += design[row * size + index] * unknowns[index];
    logits[row] = logit;
    loss += weights[row] * (softplus(logit) - targets[row] * logit);
  }
  return { unknowns, logits, loss };
}

function newtonDirection(
  problem: LogisticProblem,
  unknowns: Float64Array,
  logits: Float64Array,
): Float64Array {
  const { design, targets, weights, penalties } = problem;
  const size = unknowns.length;
  const gradient = unknowns.map((value, index) => penalties[index] * value);
  const hessian = new Float64Array(size * size);
  penalties.forEach((penalty, index) => (hessian[index * size + index] = penalty));
  for (let row = 0; row < logits.length; row++) {
    const probability = sigmoid(logits[row]);
    const slope = weights[row] * (probability - targets[row]);
    const curvature = weights[row] * probability * (1 - probability);
    const start = row * size;
    for (let i = 0; i < size; i++) {
      gradient[i] += slope * design[start + i];
      const factor = curvature * design[start + i];
      for (let j = 0; j <= i; j++) hessian[i * size + j] += factor * design[start + j];
    }
  }
  return solveCholesky(hessian, gradient);
}
