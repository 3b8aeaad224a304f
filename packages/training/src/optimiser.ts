import type { Parameter } from '@kbqa/simd-kernels';
import type { Weights } from './weights.js';

export interface OptimiserSettings {
  kind: 'adam' | 'sgd';
  rate: number;
  /** Adam's decoupled weight decay. */
  weightDecay?: number;
  /** Follows the sum of a batch's gradients, not their mean. */
  sum?: boolean;
  /** The greatest length that a batch's gradient may have, over all parameters together. */
  clipNorm?: number;
  /** The rate falls in a line to this share of itself at the last step. */
  finalRate?: number;
  /** The rate rises in a line over this many first steps or, below 1, over this share of all steps. */
  warmup?: number;
}

/** `rateFactor` multiplies the rate for this parameter alone. */
export type TrainedParameter = Parameter & { readonly rateFactor?: number };

interface AdamStep {
  rate: number;
  beta1: number;
  beta2: number;
  epsilon: number;
  step: number;
  scale: number;
  weightDecay: number;
}

/** What training needs of `@kbqa/simd-kernels`. Both updates multiply the gradient by `scale`, then clear it. */
export interface OptimiserKernels {
  floats(length: number): Float32Array;
  release(array: Float32Array): void;
  adam(parameter: Parameter, first: Float32Array, second: Float32Array, settings: AdamStep): void;
  sgd(parameter: Parameter, settings: { rate: number; scale: number }): void;
  gradientSquares(parameter: Parameter): number;
}

/** The defaults of Kingma and Ba (2015). */
const ADAM = { beta1: 0.9, beta2: 0.999, epsilon: 1e-8 };

/** The rate at a step, counted from 1. */
export function rateAt({ rate, finalRate = 1, warmup = 0 }: OptimiserSettings, step: number, steps: number) {
  const warmupSteps = warmup < 1 ? Math.round(warmup * steps) : warmup;
  if (step <= warmupSteps) return (rate * step) / warmupSteps;
  const decayed = (step - warmupSteps - 1) / Math.max(1, steps - warmupSteps - 1);
  return rate * (1 + (finalRate - 1) * decayed);
}

/** Turns gradients into updates. It owns Adam's moments, which live in the kernels' memory. */
export class Optimiser {
  /** The first and second moment of each parameter in turn. SGD has none. */
  readonly moments: Weights[] = [];

  constructor(
    private readonly kernels: OptimiserKernels,
    private readonly parameters: readonly TrainedParameter[],
    private readonly settings: OptimiserSettings,
    private readonly steps: number,
  ) {
    if (settings.kind === 'sgd') {
      if (settings.weightDecay) throw new RangeError('Weight decay needs the "adam" optimiser.');
      return;
    }
    try {
      for (const { name, rows, columns } of parameters) {
        for (const moment of ['first', 'second']) {
          const values = kernels.floats(rows * columns).fill(0);
          this.moments.push({ name: `${moment} moment of ${name}`, rows, columns, values });
        }
      }
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** Applies the gradients, which are sums over `examples` examples, and clears them. */
  update(step: number, examples: number): void {
    const { kind, weightDecay = 0 } = this.settings;
    const sharedRate = rateAt(this.settings, step, this.steps);
    const scale = this.gradientScale(this.settings.sum ? 1 : examples);
    this.parameters.forEach((parameter, position) => {
      const rate = sharedRate * (parameter.rateFactor ?? 1);
      if (kind === 'sgd') return this.kernels.sgd(parameter, { rate, scale });
      const [first, second] = this.moments.slice(2 * position, 2 * position + 2);
      this.kernels.adam(parameter, first.values, second.values, { ...ADAM, rate, step, scale, weightDecay });
    });
  }

  dispose(): void {
    for (const { values } of this.moments.splice(0)) this.kernels.release(values);
  }

  private gradientScale(examples: number): number {
    const { clipNorm } = this.settings;
    if (clipNorm === undefined) return 1 / examples;
    const squares = this.parameters.reduce((sum, each) => sum + this.kernels.gradientSquares(each), 0);
    return Math.min(1 / examples, clipNorm / Math.sqrt(squares));
  }
}
