import { createKernels } from '@kbqa/simd-kernels/node';
import '@tensorflow/tfjs-backend-cpu';
import * as tf from '@tensorflow/tfjs-core';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { BayesianBiLstm, BayesianEncoder, copyToEncoder, copyToLayer, createEmbedding } from './index.js';

const SIZE = 12;
const sequencesOf = (numRuns) =>
  fc.sample(fc.array(fc.nat(SIZE - 1), { maxLength: 6 }), { seed: 1, numRuns });
const bits = (floats) => Buffer.from(floats.slice().buffer).toString('base64');

async function setUp({ threads = 1, dimension = 10, units = 7, ...options } = {}) {
  const kernels = await createKernels({ threads });
  onTestFinished(() => kernels.dispose());
  const embedding = createEmbedding(kernels, { size: SIZE, dimension, seed: 1, deviation: 1 });
  const encoder = new BayesianEncoder(kernels, embedding, {
    name: 'context',
    units,
    keep: 0.8,
    seed: 2,
    ...options,
  });
  return { kernels, embedding, encoder };
}

function throughLayer(layer, embedding, sequences) {
  const padded = sequences.map((sequence) => Array.from({ length: 6 }, (_, at) => sequence[at] ?? -1));
  const ids = tf.tensor(padded, undefined, 'int32');
  const x = tf.gather(tf.tensor(embedding.values.slice(), [SIZE, embedding.columns]), tf.relu(ids));
  return layer.apply(x, { mask: tf.greaterEqual(ids, 0) }).dataSync();
}

function plainLayer(options) {
  const layer = new BayesianBiLstm({ units: 7, implementation: 'plain', ...options });
  layer.build([null, null, 10]);
  return layer;
}

function expectClose(actual, expected, tolerance = 1e-5) {
  expect(actual.length).toBe(expected.length);
  expect(Math.max(...actual.map((value, at) => Math.abs(value - expected[at])))).toBeLessThan(tolerance);
}

describe('answering', () => {
  it('gives the samples of the plain layer', async () => {
    const { embedding, encoder } = await setUp();
    const layer = plainLayer({ samples: 5, seed: 2 });
    encoder.parameters[2].values.fill(0.3);
    encoder.refresh();
    copyToLayer(encoder, layer);
    expectClose(
      encoder.encode(sequencesOf(30), { samples: 5 }),
      throughLayer(layer, embedding, sequencesOf(30)),
    );
  });

  it('gives the plain layer with no dropout as its mean, after taking its weights', async () => {
    const { embedding, encoder } = await setUp();
    const layer = plainLayer({ keep: 1, seed: 9 });
    for (let call = 0; call < 3; call++) encoder.encodeMean(sequencesOf(30));
    copyToEncoder(layer, encoder);
    expectClose(encoder.encodeMean(sequencesOf(30)), throughLayer(layer, embedding, sequencesOf(30)));
  });

  it.each([
    [0, 32],
    [6000, 32],
    [2 ** 20, 32],
    [6000, 16],
  ])(
    'gives a sequence the same bits in any call, with a cache of %i bytes and precision %i',
    async (cacheBytesPerSample, precision) => {
      const sequences = sequencesOf(60);
      const { encoder: fresh } = await setUp({ cacheBytesPerSample: 0, precision });
      const alone = sequences.map((sequence) => fresh.encode([sequence], { samples: 50 }));
      const { encoder } = await setUp({ threads: 3, cacheBytesPerSample, precision });
      const range = fc.constantFrom(
        { from: 0, samples: 1 },
        { from: 1, samples: 6 },
        { from: 9, samples: 3 },
        { from: 0, samples: 37 },
      );
      const property = fc.property(
        fc.array(fc.nat(59), { maxLength: 20 }),
        range,
        (chosen, { from, samples }) => {
          const expected = chosen.flatMap((index) => [
            ...alone[index].subarray(from * 14, (from + samples) * 14),
          ]);
          const actual = encoder.encode(
            chosen.map((index) => sequences[index]),
            { from, samples },
          );
          expect(bits(actual)).toBe(bits(Float32Array.from(expected)));
        },
      );
      fc.assert(property, { seed: 1, numRuns: 120 });
    },
  );

  it.each([1, 5, 40])(
    'gives the same bits in a call too large for one batch, with %i samples',
    async (samples) => {
      const { encoder } = await setUp({ threads: 2, units: 32 });
      const sequences = sequencesOf(8000 / samples);
      const together = encoder.encode(sequences, { samples });
      for (let index = 0; index < sequences.length; index += 37) {
        const own = together.subarray(index * samples * 64, (index + 1) * samples * 64);
        expect(bits(own)).toBe(bits(encoder.encode([sequences[index]], { samples })));
      }
    },
  );

  it.each([
    [1, 1],
    [7, 19],
    [64, 64],
    [300, 128],
  ])('is good to three decimals at precision 16, with sizes %i and %i', async (dimension, units) => {
    const [rounded, exact] = await Promise.all(
      [16, 32].map((precision) => setUp({ dimension, units, precision })),
    );
    // Equal weights and equal inputs give the largest sums that the integers must hold.
    for (const change of [() => {}, ({ values }) => values.fill(0.05)]) {
      const [actual, expected] = [rounded, exact].map(({ embedding, encoder }) => {
        [embedding, ...encoder.parameters].forEach(change);
        encoder.refresh();
        return encoder.encode(sequencesOf(20), { samples: 3 });
      });
      expectClose(actual, expected, 1e-3);
    }
  });

  it('drops its caches when an optimiser changes the embedding', async () => {
    const results = [];
    for (const cacheBytesPerSample of [0, 2 ** 20]) {
      const { kernels, embedding, encoder } = await setUp({ cacheBytesPerSample });
      for (let call = 0; call < 4; call++) encoder.encodeMean([[1, 2]]);
      encoder.forward([[1, 2]], 1).backward(new Float32Array(14).fill(1));
      kernels.sgd(embedding, { rate: 1 });
      results.push(encoder.encodeMean([[1, 2]]));
    }
    expect(results[1]).toEqual(results[0]);
  });
});

describe('with everyStep', () => {
  it("gives each token its prefix's forward state and its suffix's backward one", async () => {
    const [steps, ends] = await Promise.all([setUp({ everyStep: true }), setUp()]);
    const sequences = sequencesOf(20);
    const samples = 3;
    const expected = sequences.flatMap((tokens) =>
      tokens.flatMap((_, at) => {
        const [prefix, suffix] = [tokens.slice(0, at + 1), tokens.slice(at)].map((part) =>
          ends.encoder.encode([part], { samples }),
        );
        return Array.from(prefix, (value, place) => (place % 14 < 7 ? value : suffix[place]));
      }),
    );
    // Later calls read the caches.
    for (let call = 0; call < 3; call++)
      expect(steps.encoder.encode(sequences, { samples })).toEqual(Float32Array.from(expected));
  });

  it('trains on the same states, under one mask for each sequence', async () => {
    const { encoder: whole } = await setUp({ everyStep: true, keep: 1 });
    expect(whole.forward(sequencesOf(20), 1).vectors).toEqual(whole.encodeMean(sequencesOf(20)));
    const { encoder } = await setUp({ everyStep: true, keep: 0.5 });
    const dropped = Array.from(encoder.forward([[1, 2], [3]], 1).vectors, (value) => value === 0);
    expect(dropped.slice(14, 28)).toEqual(dropped.slice(0, 14));
    expect(dropped.slice(28)).not.toEqual(dropped.slice(0, 14));
  });
});

describe('training', () => {
  const above = (length) => Float32Array.from({ length }, (_, at) => Math.sin(at));

  it('has the numeric gradients, while another tape is alive', async () => {
    const { embedding, encoder } = await setUp({ dimension: 3, units: 2 });
    const sequences = [[1, 2, 3], [1, 2, 4], [1, 2], [5, 2, 3], [], [1, 2, 3], [2, 2]];
    const gradient = above(sequences.length * 4);
    const loss = () => {
      encoder.refresh();
      const pass = encoder.forward(sequences, 5);
      pass.dispose();
      return pass.vectors.reduce((sum, value, at) => sum + value * gradient[at], 0);
    };
    const [pass, other] = [encoder.forward(sequences, 5), encoder.forward([[7, 8]], 6)];
    pass.backward(gradient);
    other.dispose();
    expect(embedding.touchedRows).toEqual(new Set([1, 2, 3, 4, 5]));
    for (const { values, gradient: analytic } of [embedding, ...encoder.parameters]) {
      values.forEach((value, at) => {
        const [higher, lower] = [0.01, -0.01].map((change) => ((values[at] = value + change), loss()));
        values[at] = value;
        expect(analytic[at]).toBeCloseTo((higher - lower) / 0.02, 3);
      });
    }
  });

  it('equals the mean when nothing is dropped, and else draws its masks from the seed', async () => {
    const { encoder: whole } = await setUp({ keep: 1 });
    expect(whole.forward(sequencesOf(20), 1).vectors).toEqual(whole.encodeMean(sequencesOf(20)));
    const { encoder } = await setUp();
    const [first, again, other] = [1, 1, 2].map((seed) => encoder.forward([[1], [1]], seed).vectors);
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
    expect(first.slice(14)).not.toEqual(first.slice(0, 14));
  });

  it('has the same gradients, bit for bit, at any thread count', async () => {
    const results = new Set();
    for (const threads of [1, 2, 4]) {
      const { embedding, encoder } = await setUp({ threads, dimension: 64, units: 64 });
      for (let step = 0; step < 6; step++) encoder.forward(sequencesOf(300), step).backward(above(300 * 128));
      results.add([embedding, ...encoder.parameters].map(({ gradient }) => bits(gradient)).join());
    }
    expect(results.size).toBe(1);
  });
});

it('holds steady memory, and gives all of it back', async () => {
  const { kernels, embedding, encoder } = await setUp();
  const use = () => {
    encoder.encode(sequencesOf(20), { samples: 4 });
    encoder.forward(sequencesOf(20), 1).backward(new Float32Array(20 * 14));
    return kernels.bytesInUse;
  };
  expect(use()).toBe(use());
  encoder.dispose();
  kernels.release(embedding);
  expect(kernels.bytesInUse).toBe(0);
  expect(() => encoder.encodeMean([[1]])).toThrow('disposed');
});

it('refuses tokens, samples and gradients that do not fit', async () => {
  const { encoder } = await setUp();
  for (const token of [SIZE, -1, 0.5, NaN]) {
    expect(() => encoder.encodeMean([[token]])).toThrow(`no row ${token}`);
    expect(() => encoder.forward([[token]], 1)).toThrow(`no row ${token}`);
  }
  expect(() => encoder.encode([[1]], { samples: 0 })).toThrow('samples counts from 1');
  const pass = encoder.forward([[1]], 1);
  expect(() => pass.backward(new Float32Array(3))).toThrow(
    'gradient must hold 1 × 14 numbers, but it holds 3',
  );
  pass.backward(new Float32Array(14));
  expect(() => pass.backward(new Float32Array(14))).toThrow('used up');
  expect(() => copyToLayer(encoder, plainLayer({ units: 3 }))).toThrow('10 inputs and 3 units');
});
