import { expect, it } from 'vitest';
import { createKernels } from './index.js';

const kernels = await createKernels();
const settings = { rate: 0.01, beta1: 0.9, beta2: 0.999, epsilon: 1e-3, scale: 0.5, weightDecay: 0.1 };

it.each([
  ['kernel memory', (length) => kernels.floats(length)],
  ['ordinary arrays', (length) => new Float32Array(length)],
])('takes the steps of AdamW, with its moments in %s', (_, zeros) => {
  const { rate, beta1, beta2, epsilon, scale, weightDecay } = settings;
  const parameter = kernels.parameter('weights', 3, 7);
  parameter.values.fill(1);
  const moments = [zeros(21), zeros(21)];
  const plain = Array.from({ length: 21 }, () => ({ value: 1, first: 0, second: 0 }));
  for (let step = 1; step <= 5; step++) {
    plain.forEach((weight, at) => {
      const gradient = scale * (parameter.gradient[at] += Math.sin(step * at));
      weight.first = beta1 * weight.first + (1 - beta1) * gradient;
      weight.second = beta2 * weight.second + (1 - beta2) * gradient ** 2;
      const direction =
        weight.first / (1 - beta1 ** step) / (Math.sqrt(weight.second / (1 - beta2 ** step)) + epsilon);
      weight.value -= rate * (direction + weightDecay * weight.value);
    });
    kernels.adam(parameter, ...moments, { ...settings, step });
  }
  plain.forEach(({ value }, at) => expect(parameter.values[at]).toBeCloseTo(value, 5));
  expect(parameter.version).toBe(5);
  expect(kernels.gradientSquares(parameter)).toBe(0);
});

it('reads, updates and clears only the touched rows', () => {
  const embedding = kernels.parameter('embedding', 3, 5, { sparse: true });
  embedding.gradient.fill(2);
  embedding.touchedRows.add(1);
  expect(kernels.gradientSquares(embedding)).toBe(20);
  kernels.sgd(embedding, { rate: 0.5, scale: 3 });
  expect(embedding.values).toEqual(new Float32Array(15).fill(-3, 5, 10));
  expect(embedding.gradient).toEqual(new Float32Array(15).fill(2).fill(0, 5, 10));
  expect(embedding.touchedRows.size).toBe(0);
});

it('lets an idle moment fall to zero without becoming denormal', () => {
  const parameter = kernels.parameter('weights', 1, 1);
  const [first, second] = [kernels.floats(1), kernels.floats(1)];
  parameter.gradient[0] = 1;
  for (let step = 1; step <= 850; step++) kernels.adam(parameter, first, second, { ...settings, step });
  expect(first[0]).toBe(0);
});
