import { createKernels } from '@kbqa/simd-kernels';
import { afterAll, expect, it } from 'vitest';
import { FeatureNetwork, scoreMatrix } from './index.js';

const kernels = await createKernels();
afterAll(() => kernels.dispose());

const wave = (length, phase) => Float32Array.from({ length }, (_, at) => Math.sin(1.7 * at * at + phase));
const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);

function expectSlopes(values, gradient, lossOf) {
  values.forEach((value, at) => {
    const [above, below] = [1e-3, -1e-3].map((step) => ((values[at] = value + step), lossOf()));
    values[at] = value;
    expect(gradient[at]).toBeCloseTo((above - below) / 2e-3, 2);
  });
}

it('gives the feature network its numeric gradients', () => {
  let draws = 0;
  const network = new FeatureNetwork(kernels, 5, 4, () => (++draws * 0.618) % 1);
  const [rows, upstream] = [wave(15, 1), wave(3, 2)];
  network.forward(rows).backward(upstream);
  for (const { values, gradient } of network.parameters) {
    expectSlopes(values, gradient, () => dot(network.forward(rows).scores, upstream));
  }
});

it('scores every context against every path, with numeric gradients', () => {
  const [contexts, paths, upstream] = [wave(6, 1), wave(9, 2), wave(6, 3)];
  const matrix = scoreMatrix(kernels, contexts, paths, 3);
  expect(matrix.scores[1 * 3 + 2]).toBeCloseTo(dot(contexts.subarray(3), paths.subarray(6)), 5);

  const gradients = matrix.backward(upstream);
  const lossOf = () => dot(scoreMatrix(kernels, contexts, paths, 3).scores, upstream);
  expectSlopes(contexts, gradients.contexts, lossOf);
  expectSlopes(paths, gradients.paths, lossOf);
});
