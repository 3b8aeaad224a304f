import { fusedBiLstm } from '@kbqa/simd-kernels/tfjs';
import '@tensorflow/tfjs-backend-cpu';
import * as tf from '@tensorflow/tfjs-core';
import { layers } from '@tensorflow/tfjs-layers';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { plainBiLstm } from './index.js';

const random = (shape, seed) => tf.randomUniform(shape, -1, 1, 'float32', seed);
const weightsFor = (dimension, units) =>
  [0, 3].flatMap((seed) =>
    [[dimension, 4 * units], [units, 4 * units], [4 * units]].map((shape, at) =>
      tf.mul(random(shape, seed + at), 0.5),
    ),
  );

function expectClose(actual, expected) {
  expect(actual.shape).toEqual(expected.shape);
  const errors = tf.div(tf.abs(tf.sub(actual, expected)), tf.add(1, tf.abs(expected)));
  expect(tf.max(errors).arraySync()).toBeLessThan(1e-4);
}

function expectSamePasses({ batch, time, dimension, units, masked, everyStep }) {
  tf.tidy(() => {
    const inputs = [random([batch, time, dimension], 7), ...weightsFor(dimension, units)];
    const mask = masked ? tf.greater(random([batch, time], batch), -0.3) : undefined;
    const above = random(everyStep ? [batch, time, 2 * units] : [batch, 2 * units], 8);
    const [fused, plain] = [fusedBiLstm, plainBiLstm].map((biLstm) =>
      tf.valueAndGrads((x, ...weights) => biLstm(x, weights, { mask, everyStep }))(inputs, above),
    );
    expectClose(fused.value, plain.value);
    plain.grads.forEach((gradient, index) => expectClose(fused.grads[index], gradient));
  });
}

it.each([false, true])(
  'equals a bidirectional tf.layers.lstm, with returnSequences %s',
  (returnSequences) => {
    const x = random([3, 5, 4], 9);
    const weights = weightsFor(4, 6);
    const stock = layers.bidirectional({
      layer: layers.lstm({
        units: 6,
        recurrentActivation: 'sigmoid',
        recurrentInitializer: 'zeros',
        returnSequences,
      }),
      mergeMode: 'concat',
    });
    stock.apply(x);
    stock.setWeights(weights);
    expectClose(plainBiLstm(x, weights, { everyStep: returnSequences }), stock.apply(x));
  },
);

it('equals the fused kernels in values and gradients, at any size', () => {
  const upTo = (max) => fc.integer({ min: 1, max });
  const cases = fc.record({
    batch: upTo(9),
    time: upTo(5),
    dimension: upTo(35),
    units: upTo(35),
    masked: fc.boolean(),
    everyStep: fc.boolean(),
  });
  fc.assert(fc.property(cases, expectSamePasses), { seed: 1, numRuns: 25 });
});

it.each([false, true])('equals them on a batch that takes several tapes, with everyStep %s', (everyStep) => {
  expectSamePasses({ batch: 750, time: 3, dimension: 2, units: 2, masked: true, everyStep });
});

it('equals them when the gates are saturated', () => {
  const x = tf.mul(random([4, 6, 3], 1), 300);
  expectClose(fusedBiLstm(x, weightsFor(3, 5)), plainBiLstm(x, weightsFor(3, 5)));
});
