import '@tensorflow/tfjs-backend-cpu';
import '@tensorflow/tfjs-backend-wasm';
import * as tf from '@tensorflow/tfjs-core';
import { initializers, layers, loadLayersModel, sequential } from '@tensorflow/tfjs-layers';
import { beforeEach, describe, expect, it } from 'vitest';
import { BayesianBiLstm } from './index.js';

const random = (shape, seed = 1) => tf.randomUniform(shape, -1, 1, 'float32', seed);
const distance = (a, b) => tf.max(tf.abs(tf.sub(a, b))).arraySync();
const embedded = (options, ...rest) =>
  sequential({
    layers: [
      layers.embedding({
        inputDim: 6,
        outputDim: 8,
        maskZero: true,
        inputShape: [null],
        embeddingsInitializer: initializers.randomUniform({ minval: -1, maxval: 1, seed: 1 }),
      }),
      new BayesianBiLstm({ units: 6, seed: 3, ...options }),
      ...rest,
    ],
  });

beforeEach(() => tf.setBackend('cpu'));

describe.each(['auto', 'plain'])('the %s layer', (implementation) => {
  it('learns the order of tokens inside tf.sequential, and leaks no tensor', async () => {
    const head = layers.dense({ units: 1, activation: 'sigmoid', kernelInitializer: 'zeros' });
    const model = embedded({ implementation, keep: 0.9 }, head);
    model.compile({ optimizer: tf.train.adam(0.05), loss: 'binaryCrossentropy' });
    // prettier-ignore
    const x = tf.tensor([[1, 2, 0], [2, 1, 0], [3, 1, 2], [3, 2, 1], [1, 4, 2], [2, 4, 1]]);
    const y = tf.tensor([[1], [0], [1], [0], [1], [0]]);
    await model.fit(x, y, { epochs: 1, shuffle: false, verbose: 0 });
    const { numTensors } = tf.memory();
    await model.fit(x, y, { epochs: 40, shuffle: false, verbose: 0 });
    expect(tf.tidy(() => tf.round(model.predict(x)).arraySync())).toEqual(y.arraySync());
    expect(tf.memory().numTensors).toBe(numTensors);
  });

  it('gives the same result wherever padding stands', () => {
    const model = embedded({ implementation, samples: 3 });
    const bare = model.predict(tf.tensor([[1, 2, 3]]));
    // prettier-ignore
    const padded = model.predict(tf.tensor([[1, 2, 3, 0, 0], [0, 0, 1, 2, 3], [1, 0, 2, 0, 3]]));
    expect(distance(padded, bare)).toBeLessThan(1e-6);
  });

  it('draws different samples in one call, and the same ones in the next', () => {
    const layer = new BayesianBiLstm({ units: 16, samples: 5, seed: 1, implementation });
    const x = random([2, 3, 8]);
    const drawn = layer.apply(x);
    expect(drawn.shape).toEqual([2, 5, 32]);
    expect(new Set(drawn.arraySync()[0].map(String)).size).toBe(5);
    expect(layer.apply(x).arraySync()).toEqual(drawn.arraySync());
  });

  it.each([true, false])('keeps both masks the same over time, with training %s', (training) => {
    const layer = new BayesianBiLstm({ units: 8, keep: 0.5, returnSequences: true, seed: 2, implementation });
    const x = random([1, 4, 12]);
    const { value, grad } = tf.valueAndGrad((input) => layer.apply(input, { training }))(
      x,
      tf.ones([1, 4, 16]),
    );
    for (const tensor of [value, grad]) {
      const dropped = tensor
        .arraySync()[0]
        .map((step) => step.map((number) => Number(number === 0)).join(''));
      expect(new Set(dropped).size).toBe(1);
      expect(dropped[0]).toMatch(/01|10/);
    }
  });

  it('trains behind a Masking layer and before another recurrent layer', async () => {
    const model = sequential({
      layers: [
        layers.dense({ units: 3, useBias: false, inputShape: [4, 2] }),
        layers.masking(),
        new BayesianBiLstm({ units: 3, returnSequences: true, keep: 1, implementation }),
        new BayesianBiLstm({ units: 2, keep: 1, implementation }),
      ],
    });
    const short = random([2, 3, 2]);
    // prettier-ignore
    const [after, before] = [[0, 1], [1, 0]].map((padding) => tf.pad(short, [[0, 0], padding, [0, 0]]));
    expect(distance(model.predict(after), model.predict(before))).toBeLessThan(1e-6);
    model.layers[0].trainable = false;
    model.compile({ optimizer: 'sgd', loss: 'meanSquaredError' });
    const { history } = await model.fit(after, tf.ones([2, 4]), { epochs: 2, verbose: 0 });
    expect(history.loss[1]).toBeLessThan(history.loss[0]);
  });
});

describe('the layer', () => {
  it('takes the next weight sample at each call when it has no sample axis', () => {
    const x = random([2, 3, 8]);
    const single = new BayesianBiLstm({ units: 8, seed: 4 });
    const calls = tf.stack([single.apply(x), single.apply(x), single.apply(x)], 1);
    expect(calls.arraySync()).toEqual(
      new BayesianBiLstm({ units: 8, seed: 4, samples: 3 }).apply(x).arraySync(),
    );
  });

  it.each([{ samples: 4, keep: 0.7 }, { returnSequences: true }])(
    'is saved and loaded with %j',
    async (options) => {
      const model = embedded({ ...options, seed: undefined });
      model.setWeights(model.getWeights().map(({ shape }, index) => random(shape, index)));
      let saved;
      await model.save(tf.io.withSaveHandler(async (artifacts) => (saved = artifacts)));
      const loaded = await loadLayersModel(tf.io.fromMemory(saved));
      const x = tf.tensor([[1, 2, 0]]);
      expect(loaded.predict(x).arraySync()).toEqual(model.predict(x).arraySync());
    },
  );

  it.each(['cpu', 'wasm'])(
    'runs the fused kernels on the %s backend unless asked not to',
    async (backend) => {
      await tf.setBackend(backend);
      const run = async (implementation) => {
        const layer = new BayesianBiLstm({ units: 5, samples: 2, seed: 1, implementation });
        const x = random([2, 3, 4]);
        layer.apply(x);
        return tf
          .profile(() => tf.grad((input) => tf.sum(layer.apply(input)))(x))
          .then((profile) => ({ ...profile }));
      };
      const [fused, plain] = [await run('auto'), await run('plain')];
      expect(fused.kernelNames).toEqual(expect.arrayContaining(['FusedBiLstm', 'FusedBiLstmGrad']));
      expect(plain.kernelNames).not.toContain('FusedBiLstm');
      expect(distance(fused.result, plain.result)).toBeLessThan(1e-5);
    },
  );

  it('names a setting that is out of range', () => {
    expect(() => new BayesianBiLstm({ units: 0 })).toThrow('units must be a whole number');
    expect(() => new BayesianBiLstm({ units: 2, keep: 0 })).toThrow('keep is the share');
    expect(() => new BayesianBiLstm({ units: 2, samples: 1.5 })).toThrow('samples must be a whole number');
  });
});
