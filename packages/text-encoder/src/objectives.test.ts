import * as tf from '@tensorflow/tfjs-core';
import { describe, expect, it, vi } from 'vitest';
import { greatestGap, tinyBert } from '../fixtures/reference.js';
import {
  trainClassification,
  trainCoCondenser,
  trainCondenser,
  trainDpr,
  trainRegression,
  trainTriplets,
} from './index.js';

const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
const namesOf = ({ weights }) => weights.names.sort();
/** The loss of one batch, which is computed before any update. */
const firstLoss = async (training) => (await training).history[0].loss;
const still = { dropout: false };
const learning = { epochs: 25, rate: 1e-2, newRate: 1e-2, dropout: false };

function plainPool(encoder, text, pooling) {
  const rows = encoder.infer((pass) => pass.encode([encoder.inputOf(text)]).arraySync());
  return rows[0].map((cls, column) => {
    const values = rows.map((row) => row[column]);
    return { cls, max: Math.max(...values), mean: values.reduce((a, b) => a + b) / rows.length }[pooling];
  });
}

function plainSoftmaxLoss(query, right, others) {
  const powers = [right, ...others].map((vector) => Math.exp(20 * dot(query, vector)));
  return -Math.log(powers[0] / powers.reduce((a, b) => a + b));
}

describe('Sentence-BERT', () => {
  it.each(['mean', 'max', 'cls'])('regresses on the cosine of %s pooling', async (pooling) => {
    const encoder = await tinyBert();
    const [u, v] = ['a b c', 'g'].map((text) => plainPool(encoder, text, pooling));
    const error = dot(u, v) / Math.hypot(...u) / Math.hypot(...v) - 0.2;
    const pairs = [{ first: 'a b c', second: 'g', score: 0.2 }];
    expect(await firstLoss(trainRegression(encoder, pairs, { ...still, pooling }))).toBeCloseTo(
      error ** 2,
      5,
    );
  });

  it('has the triplet loss of the paper', async () => {
    const encoder = await tinyBert();
    const [a, p, n] = ['a', 'b c', 'd'].map((text) => plainPool(encoder, text, 'mean'));
    const distance = (other) => Math.hypot(...a.map((value, at) => value - other[at]));
    const triplets = [{ anchor: 'a', positive: 'b c', negative: 'd' }];
    const loss = await firstLoss(trainTriplets(encoder, triplets, { ...still, margin: 5 }));
    expect(loss).toBeCloseTo(distance(p) - distance(n) + 5, 4);
  });

  it('learns to classify, and keeps no head', async () => {
    const encoder = await tinyBert();
    const names = namesOf(encoder);
    const pairs = [
      { first: 'a', second: 'a', label: 'same' },
      { first: 'a', second: 'b c', label: 'other' },
    ];
    const { history } = await trainClassification(encoder, pairs, learning);
    expect(history.at(-1).loss).toBeLessThan(history[0].loss / 3);
    expect(namesOf(encoder)).toEqual(names);
  });

  it('refuses scores that no cosine reaches', async () => {
    const pairs = [{ first: 'a', second: 'b', score: 4.2 }];
    await expect(trainRegression(await tinyBert(), pairs)).rejects.toThrow('Scale them');
  });
});

describe('DPR', () => {
  const passages = ['a b', 'c d', 'e', 'a b', 'f g'];
  const examples = [
    { question: 'a', relevant: [0], negatives: [3, 2] },
    { question: 'b', relevant: [3] },
    { question: 'c', relevant: [1] },
  ];

  it.each([
    ['in-batch and hard negatives', undefined, []],
    ['the whole frozen corpus', 'frozen', ['f g']],
  ])('uses %s, but no copy of a relevant passage', async (_, passageEncoder, more) => {
    const encoder = await tinyBert();
    const [a, b, c, ab, cd, ...rest] = await encoder.embed(['a', 'b', 'c', 'a b', 'c d', 'e', ...more]);
    const sum =
      plainSoftmaxLoss(a, ab, [cd, ...rest]) +
      plainSoftmaxLoss(b, ab, [cd, ...rest]) +
      plainSoftmaxLoss(c, cd, [ab, ab, ...rest]);
    expect(await firstLoss(trainDpr(encoder, passages, examples, { ...still, passageEncoder }))).toBeCloseTo(
      sum / 3,
      4,
    );
  });

  it('trains two encoders apart', async () => {
    const encoder = await tinyBert();
    const passageEncoder = encoder.copy();
    const [before] = await encoder.embed(['a']);
    await trainDpr(encoder, passages, examples, { passageEncoder, rate: 1e-2 });
    const [[question], [passage]] = [await encoder.embed(['a']), await passageEncoder.embed(['a'])];
    const gaps = [
      greatestGap(question, before),
      greatestGap(passage, before),
      greatestGap(question, passage),
    ];
    expect(Math.min(...gaps)).toBeGreaterThan(1e-3);
  });

  it('names a question whose passage is missing', async () => {
    const faulty = [{ question: 'a', relevant: [5] }];
    await expect(trainDpr(await tinyBert(), passages, faulty)).rejects.toThrow('"a" refers to passage 5');
  });
});

describe('Condenser', () => {
  const texts = ['a b a b a b', 'c d c d c d c', 'e f g e f g', '', 'a b a b a b'];

  it('gives the plain gradient under gradient caching, with dropout on', async () => {
    const results = [];
    for (const activationMegabytes of [Infinity, 0]) {
      const encoder = await tinyBert();
      encoder.chunksOf = (inputs) => inputs.map((input) => [input]);
      const { kernels } = encoder.device;
      const multiply = vi.spyOn(encoder.device, 'multiply');
      const gradients = [];
      kernels.adam = ({ gradient }) => gradients.push(...gradient);
      await trainCoCondenser(encoder, texts, { headEpochs: 0, activationMegabytes });
      results.push({
        gradients,
        products: multiply.mock.calls.length,
        memory: kernels.runtime.heap.untouched,
      });
    }
    const [plain, cached] = results;
    expect(Math.hypot(...plain.gradients)).toBeGreaterThan(0.1);
    expect(greatestGap(cached.gradients, plain.gradients)).toBe(0);
    expect(cached.products).toBeGreaterThan(plain.products);
    expect(cached.memory).toBeLessThan(plain.memory);
  });

  it('leaves the encoder alone while the head warms up, and keeps no head', async () => {
    const encoder = await tinyBert();
    const [names, before] = [namesOf(encoder), await encoder.embed(['a b'])];
    const stop = new AbortController();
    const onProgress = ({ epoch, done }) => epoch === 2 && done === 6 && stop.abort();
    await expect(
      trainCondenser(encoder, texts, { headEpochs: 2, onProgress, signal: stop.signal }),
    ).rejects.toThrow('abort');
    expect([namesOf(encoder), await encoder.embed(['a b']), tf.memory().numTensors]).toEqual([
      names,
      before,
      0,
    ]);
  });

  it.each(['mean', 'cls'])('trains the late layers through the one %s vector', async (pooling) => {
    const encoder = Object.assign(await tinyBert(), { pooling });
    const before = encoder.layers[1].narrow.weight.values.slice();
    const { history } = await trainCondenser(encoder, texts, {
      ...learning,
      frozenLayers: 1,
      maskedShare: 0.5,
    });
    expect(history.at(-1).loss).toBeLessThan(0.8 * history[0].loss);
    expect(greatestGap(encoder.layers[1].narrow.weight.values, before)).toBeGreaterThan(1e-3);
  });

  it("has the contrastive loss of the paper, where a text's other span is the positive", async () => {
    const encoder = await tinyBert();
    const [a, b] = await encoder.embed(['a a', 'b b']);
    const options = { ...still, headEpochs: 0, maskedShare: 0 };
    const loss = await firstLoss(trainCoCondenser(encoder, ['a a a a', 'b b b b'], options));
    expect(loss).toBeCloseTo(plainSoftmaxLoss(a, a, [b, b]), 4);
  });
});
