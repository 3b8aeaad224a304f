import { expect, it } from 'vitest';
import { createKernels, LstmCell, LstmTape } from './index.js';

const kernels = await createKernels();
const filled = (length, seed) => Float32Array.from({ length }, (_, at) => Math.sin(seed + at * at));

it('computes the gates to single precision over their whole range', () => {
  const cell = new LstmCell(kernels, 'cell', { dimension: 1, units: 1 });
  cell.kernel.values.fill(1);
  const inputs = Float32Array.from({ length: 4001 }, (_, at) => (at - 2000) / 100);
  const tape = new LstmTape(
    [cell],
    inputs,
    [...inputs.keys()].map((row) => [row]),
  );
  const sigmoid = (x) => 1 / (1 + Math.exp(-x));
  const errors = inputs.map((x, at) =>
    Math.abs(tape.outputs[at] - sigmoid(x) * Math.tanh(sigmoid(x) * Math.tanh(x))),
  );
  expect(Math.max(...errors)).toBeLessThan(1e-6);
  tape.dispose();
  cell.dispose();
});

it.each([false, true])('has the numeric gradients over shared prefixes, with everyStep %s', (everyStep) => {
  const cells = [false, true].map(
    (reversed) => new LstmCell(kernels, 'cell', { dimension: 3, units: 2, reversed }),
  );
  const parameters = cells.flatMap((cell) => cell.parameters);
  parameters.forEach(({ values }, index) => values.set(filled(values.length, index)));
  const inputs = filled(5 * 3, 9);
  const run = () => new LstmTape(cells, inputs, [[0, 1, 2], [0, 1, 3], [0], [], [3, 1, 2]], { everyStep });
  const tape = run();
  const above = filled(tape.outputs.length, 8);
  const loss = () => {
    for (const parameter of parameters) parameter.version++;
    const other = run();
    other.dispose();
    return other.outputs.reduce((sum, value, at) => sum + value * above[at], 0);
  };
  for (const { values, gradient } of [{ values: inputs, gradient: tape.backward(above) }, ...parameters]) {
    values.forEach((value, at) => {
      const [higher, lower] = [0.005, -0.005].map((change) => ((values[at] = value + change), loss()));
      values[at] = value;
      expect(gradient[at]).toBeCloseTo((higher - lower) / 0.01, 3);
    });
  }
  for (const cell of cells) cell.dispose();
  expect(kernels.bytesInUse).toBe(0);
});
