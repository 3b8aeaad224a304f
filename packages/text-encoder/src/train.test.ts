import * as tf from '@tensorflow/tfjs-core';
import { describe, expect, it, vi } from 'vitest';
import { greatestGap, probe, takeGradients, tinyBert } from '../fixtures/reference.js';
import reference from '../fixtures/tiny-bert.json';
import { backpropagate, crossEntropy, poolRows, startsOf, takeRows, train } from './index.js';

const { inputs } = reference;
const objective = { examples: inputs, loss: (batch, pass) => probe(pass.encode(batch)), rate: 1e-2 };
const valuesOf = ({ weights }) => new Map(weights.inUse.map(({ name, values }) => [name, values.join()]));

async function changedBy(options) {
  const encoder = await tinyBert();
  const before = valuesOf(encoder);
  await train(encoder, { ...objective, ...options });
  return [...valuesOf(encoder)].filter(([name, values]) => before.get(name) !== values).map(([name]) => name);
}

describe('gradients', () => {
  it('are the same for [CLS] alone as for its row of all tokens', async () => {
    const encoder = await tinyBert();
    backpropagate(encoder, (pass) => probe(pass.encode(inputs, { clsOnly: true })));
    const short = takeGradients(encoder);
    backpropagate(encoder, (pass) => probe(takeRows(pass.encode(inputs), startsOf(inputs))));
    expect(greatestGap(short, takeGradients(encoder))).toBeLessThan(1e-5);
  });

  it('are the same over several chunks and ranges of layers as in one', async () => {
    const encoder = await tinyBert();
    backpropagate(encoder, (pass) => probe(pass.encode(inputs)));
    const whole = takeGradients(encoder);
    encoder.chunksOf = (all) => all.map((input) => [input]);
    backpropagate(encoder, (pass) =>
      probe(pass.transform(pass.encode(inputs, { layers: 1 }), inputs, encoder.layers.slice(1))),
    );
    expect(greatestGap(whole, takeGradients(encoder))).toBeLessThan(1e-5);
  });

  it('match numeric ones through dropout, pooling and a head', async () => {
    const encoder = await tinyBert();
    const head = encoder.weights.dense('head', 3, 24, 'random');
    const temperature = encoder.weights.get('temperature', [], 9);
    const loss = (pass) => {
      const hidden = pass.encode(inputs);
      const pooled = tf.concat(['mean', 'max'].map((mode) => poolRows(hidden, [[0, 3, 21], []], mode)));
      const logits = pass.dense(pass.dropout(pass.gelu(pooled)), head);
      return crossEntropy(tf.mul(logits, pass.read(temperature)), [0, 1, 2, 0], [[1]]);
    };
    const run = () => backpropagate(encoder, loss, { seed: 3 });
    for (const { values, gradient } of [
      encoder.embeddings.words,
      encoder.layers[0].widen.weight,
      head.bias,
      temperature,
    ]) {
      gradient.fill(0);
      run();
      const slope = gradient.reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a));
      const steepest = gradient.indexOf(slope);
      const lossAt = (step) => ((values[steepest] += step), run());
      const numeric = (lossAt(0.002) - lossAt(-0.004)) / 0.004;
      values[steepest] += 0.002;
      expect(numeric / slope).toBeCloseTo(1, 1.5);
    }
  });
});

describe('train', () => {
  it('gives the same weights for a seed, and others for another', async () => {
    const weights = [];
    for (const seed of [1, 1, 2]) {
      const encoder = await tinyBert();
      await train(encoder, { ...objective, examples: inputs.slice(0, 1), seed });
      weights.push(valuesOf(encoder));
    }
    expect(weights[1]).toEqual(weights[0]);
    expect(weights[2]).not.toEqual(weights[0]);
  });

  it('changes no frozen weight', async () => {
    const changed = await changedBy({ frozenLayers: 1, frozen: (name) => name.endsWith('bias') });
    expect(changed).toHaveLength(6);
    expect(changed.every((name) => /^encoder\.layer\.1\..*weight$/.test(name))).toBe(true);
    const tableOnly = { frozen: (name) => !name.includes('token_type') };
    expect(await changedBy(tableOnly)).toEqual(['embeddings.token_type_embeddings.weight']);
  });

  it('runs frozen layers once for each input, and trains as if it had not', async () => {
    const results = [];
    for (const prepare of [(input) => input, (input) => ({ ...input })]) {
      const encoder = await tinyBert();
      const multiply = vi.spyOn(encoder.device, 'multiply');
      const loss = (batch, pass) => probe(pass.encode(batch.map(prepare)));
      await train(encoder, { ...objective, loss, frozenLayers: 1, epochs: 3 });
      results.push({ products: multiply.mock.calls.length, values: valuesOf(encoder) });
    }
    expect(results[0].values).toEqual(results[1].values);
    expect(results[1].products - results[0].products).toBe(2 * 4);
  });

  it('moves new weights at their own rate', async () => {
    const encoder = await tinyBert();
    const [old, fresh] = [encoder.embeddings.norm.bias, encoder.weights.get('new', [24], 0)];
    const start = old.values[0];
    const loss = (_, pass) => tf.sum(tf.add(pass.read(old), pass.read(fresh)));
    await train(encoder, { examples: [0], loss, rate: 0.01, newRate: 0.5 });
    expect([start - old.values[0], -fresh.values[0]]).toEqual([
      expect.closeTo(0.01, 5),
      expect.closeTo(0.5, 5),
    ]);
  });

  it('holds no tensor or activation afterwards, even when a loss throws', async () => {
    const encoder = await tinyBert();
    await train(encoder, objective);
    const held = encoder.device.kernels.bytesInUse;
    const loss = (batch, pass) => crossEntropy(tf.tanh(pass.encode(batch)), []);
    await expect(train(encoder, { ...objective, loss })).rejects.toThrow('a target from 0 to 23');
    expect([tf.memory().numTensors, encoder.device.kernels.bytesInUse]).toEqual([0, held]);
  });

  it('says what is wrong with its settings', async () => {
    await expect(changedBy({ frozenLayers: 3 })).rejects.toThrow('from 0 to 2');
    await expect(changedBy({ frozenLayers: 2 })).rejects.toThrow('Every weight is frozen');
    await expect(changedBy({ newRate: -1 })).rejects.toThrow('newRate must be');
    await expect(train([await tinyBert(), await tinyBert()], objective)).rejects.toThrow(
      'share their kernels',
    );
  });
});
