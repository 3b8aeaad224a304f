import type { Parameter } from '@kbqa/simd-kernels';
import type { Setting, Stage } from './stage.js';
import type { Dense, Norm } from './weight-store.js';

/** Adds a gradient that covers the whole weight. */
export function touchAll({ rows, touchedRows }: Parameter): void {
  for (let row = 0; touchedRows && row < rows; row++) touchedRows.add(row);
}

/** y = x·Wᵀ + b. */
export const dense =
  ({ weight, bias }: Dense): Stage =>
  (input, setting) => {
    const { device, memory } = setting;
    const { rows: outputs, columns: inputs, values } = weight;
    const rows = input.length / inputs;
    const shape = { rows, inner: inputs, columns: outputs, transposeB: true };
    const output = device.multiply(input, values, shape, memory.floats(rows * outputs));
    if (bias) memory.add(output, bias.values);
    return {
      output,
      backward(above, spare) {
        const [weightGradient, biasGradient] = [setting.gradientOf(weight), bias && setting.gradientOf(bias)];
        if (weightGradient) {
          const shape = { rows: outputs, inner: rows, columns: inputs, transposeA: true };
          spare.add(weightGradient, device.multiply(above, input, shape, spare.floats(values.length)));
          touchAll(weight);
        }
        if (biasGradient) spare.add(biasGradient, above);
        return device.multiply(
          above,
          values,
          { rows, inner: outputs, columns: inputs },
          spare.floats(input.length),
        );
      },
    };
  };

export const gelu: Stage = (input, { memory }) => memory.gelu(input);

export const dropout =
  (rate: number): Stage =>
  (input, setting) =>
    setting.memory.dropout(input, setting.dropout(rate));

export const layerNorm =
  ({ weight, bias }: Norm, epsilon: number): Stage =>
  (input: Float32Array, setting: Setting) =>
    setting.memory.layerNorm(input, {
      ...{ gain: weight.values, shift: bias.values, epsilon },
      ...{ gainGradient: setting.gradientOf(weight), shiftGradient: setting.gradientOf(bias) },
    });

/** The sum of two branches. The first must give arrays of its own in both directions. */
export const residual =
  (branch: Stage, shortcut: Stage): Stage =>
  (input, setting) => {
    const [main, short] = [branch(input, setting), shortcut(input, setting)];
    return {
      output: setting.memory.add(main.output, short.output),
      backward: (above, spare) => spare.add(main.backward(above, spare), short.backward(above, spare)),
    };
  };

/** Keeps these rows, each at most once. */
export const pickRows =
  (rows: readonly number[], width: number): Stage =>
  (input, { memory }) => {
    const rowOf = (matrix: Float32Array, row: number) => matrix.subarray(row * width, (row + 1) * width);
    const output = memory.floats(rows.length * width);
    rows.forEach((row, place) => output.set(rowOf(input, row), place * width));
    return {
      output,
      backward(above, spare) {
        const below = spare.runtime.heap.floatsAt(spare.zeros(input.length), input.length);
        rows.forEach((row, place) => below.set(rowOf(above, place), row * width));
        return below;
      },
    };
  };
