import type { Kernels, Parameter } from '@kbqa/simd-kernels';

export interface FeatureTape {
  scores: Float32Array;
  /** Adds to the parameters' gradients, given the gradient of each score. */
  backward(gradient: Float32Array): void;
}

/** Scores a candidate's features: a linear term plus one hidden layer of rectified units. */
export class FeatureNetwork {
  readonly parameters: readonly Parameter[];
  /** Column 0 is the linear term, and the others feed the hidden units. */
  private readonly weights: Parameter;
  private readonly biases: Parameter;
  private readonly outputs: Parameter;

  /** `random` gives numbers from 0 to 1. */
  constructor(
    private readonly kernels: Kernels,
    readonly features: number,
    private readonly width: number,
    random: () => number,
  ) {
    this.weights = kernels.parameter('features/weights', features, width);
    this.biases = kernels.parameter('features/biases', 1, width);
    this.outputs = kernels.parameter('features/outputs', 1, width);
    this.parameters = [this.weights, this.biases, this.outputs];
    for (const { values, rows, columns } of [this.weights, this.outputs]) {
      const xavier = Math.sqrt(6 / (rows + columns));
      for (let at = 0; at < values.length; at++) values[at] = (2 * random() - 1) * xavier;
    }
    this.outputs.values[0] = 1;
  }

  forward(rows: Float32Array): FeatureTape {
    const { kernels, features, width, weights, biases, outputs } = this;
    const count = rows.length / features;
    const units = kernels.matmul(rows, weights.values, { rows: count, inner: features, columns: width });
    const [bias, output] = [biases.values, outputs.values];
    const scores = new Float32Array(count);
    for (let row = 0, at = 0; row < count; row++) {
      let score = 0;
      for (let unit = 0; unit < width; unit++, at++) {
        const input = units[at] + bias[unit];
        // Half of x + |x| is the rectifier, without a branch that cannot be predicted.
        units[at] = unit === 0 ? input : (input + Math.abs(input)) / 2;
        score += units[at] * output[unit];
      }
      scores[row] = score;
    }

    const backward = (gradient: Float32Array): void => {
      const [biasGradient, outputGradient] = [biases.gradient, outputs.gradient];
      for (let row = 0, at = 0; row < count; row++) {
        for (let unit = 0; unit < width; unit++, at++) {
          outputGradient[unit] += gradient[row] * units[at];
          units[at] = gradient[row] * output[unit] * (unit === 0 ? 1 : Number(units[at] > 0));
          biasGradient[unit] += units[at];
        }
      }
      const sums = kernels.matmul(rows, units, {
        rows: features,
        inner: count,
        columns: width,
        transposeA: true,
      });
      for (let at = 0; at < sums.length; at++) weights.gradient[at] += sums[at];
    };
    return { scores, backward };
  }

  dispose(): void {
    for (const parameter of this.parameters) this.kernels.release(parameter);
  }
}

/** The feature rows of several questions, one after another. */
export function stackRows(blocks: readonly Float32Array[]): Float32Array {
  const rows = new Float32Array(blocks.reduce((sum, block) => sum + block.length, 0));
  let next = 0;
  for (const block of blocks) {
    rows.set(block, next);
    next += block.length;
  }
  return rows;
}
