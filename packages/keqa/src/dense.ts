import type { Kernels, Parameter } from '@kbqa/simd-kernels';

/** A layer's outputs, with the way back from their gradient. */
export interface Pass<InputGradient = void> {
  outputs: Float32Array;
  /** Adds to the parameters' gradients. */
  backward(gradient: Float32Array): InputGradient;
}

/** A fully connected last layer. It starts at zero. */
export class Dense {
  readonly parameters: readonly [weights: Parameter, biases: Parameter];

  constructor(
    private readonly kernels: Kernels,
    name: string,
    inputs: number,
    outputs: number,
  ) {
    this.parameters = [
      kernels.parameter(`${name}/weights`, inputs, outputs),
      kernels.parameter(`${name}/biases`, 1, outputs),
    ];
  }

  forward(inputs: Float32Array): Pass<Float32Array> {
    const { kernels } = this;
    const [weights, biases] = this.parameters;
    const { rows: inner, columns, values } = weights;
    const rows = inputs.length / inner;
    const outputs = kernels.matmul(inputs, values, { rows, inner, columns });
    for (let at = 0; at < outputs.length; at++) outputs[at] += biases.values[at % columns];

    const backward = (gradient: Float32Array): Float32Array => {
      const sums = kernels.matmul(inputs, gradient, { rows: inner, inner: rows, columns, transposeA: true });
      const [weightGradient, biasGradient] = [weights.gradient, biases.gradient];
      for (let at = 0; at < sums.length; at++) weightGradient[at] += sums[at];
      for (let at = 0; at < gradient.length; at++) biasGradient[at % columns] += gradient[at];
      return kernels.matmul(gradient, values, { rows, inner: columns, columns: inner, transposeB: true });
    };
    return { outputs, backward };
  }

  dispose(): void {
    for (const parameter of this.parameters) this.kernels.release(parameter);
  }
}
