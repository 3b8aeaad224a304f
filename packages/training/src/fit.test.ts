import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { fit } from './index.js';
import { rateAt } from './optimiser.js';

/** The kernels' part, written plainly. */
function plainKernels() {
  const live = new Set();
  return {
    live,
    floats(length) {
      const array = new Float32Array(length);
      live.add(array);
      return array;
    },
    release: (array) => live.delete(array),
    gradientSquares: ({ gradient }) => gradient.reduce((sum, value) => sum + value ** 2, 0),
    sgd({ values, gradient }, { rate, scale }) {
      gradient.forEach((value, at) => (values[at] -= rate * scale * value));
      gradient.fill(0);
    },
    adam({ values, gradient }, first, second, { rate, beta1, beta2, epsilon, step, scale }) {
      gradient.forEach((value, at) => {
        first[at] = beta1 * first[at] + (1 - beta1) * value * scale;
        second[at] = beta2 * second[at] + (1 - beta2) * (value * scale) ** 2;
        const spread = Math.sqrt(second[at] / (1 - beta2 ** step)) + epsilon;
        values[at] -= (rate * first[at]) / (1 - beta1 ** step) / spread;
      });
      gradient.fill(0);
    },
  };
}

/** Fits y = 3x - 1. With `noise`, the gradient also depends on each step's seed. */
function line({ noise = 0, ...changes } = {}) {
  const values = new Float32Array(2);
  const gradient = new Float32Array(2);
  return {
    values,
    kernels: plainKernels(),
    parameters: [{ name: 'line', rows: 1, columns: 2, values, gradient, version: 0 }],
    examples: Array.from({ length: 21 }, (_, at) => (at - 10) / 10),
    step(batch, seed) {
      let loss = 0;
      for (const x of batch) {
        const error = values[0] * x + values[1] - (3 * x - 1) + (noise * seed) / 2 ** 32;
        gradient[0] += error * x;
        gradient[1] += error;
        loss += error ** 2 / 2;
      }
      return loss;
    },
    optimiser: { kind: 'adam', rate: 0.1 },
    ...{ epochs: 6, batchSize: 4, seed: 1, checkpointSeconds: 0 },
    ...changes,
  };
}

function memoryStore() {
  const store = {
    bytes: undefined,
    load: () => store.bytes,
    save: (bytes) => void (store.bytes = bytes),
    clear: () => void (store.bytes = undefined),
    onResume: vi.fn(),
  };
  return store;
}

async function interrupt(options, afterEpoch) {
  const controller = new AbortController();
  const onProgress = ({ done }) => done >= afterEpoch * options.examples.length && controller.abort();
  await expect(fit({ ...options, onProgress, signal: controller.signal })).rejects.toThrow(/abort/);
}

describe('fit', () => {
  it("multiplies the rate by a parameter's own factor", async () => {
    const plain = line({ epochs: 1, optimiser: { kind: 'sgd', rate: 0.1 } });
    const scaled = line({ epochs: 1, optimiser: { kind: 'sgd', rate: 0.05 } });
    scaled.parameters[0].rateFactor = 2;
    await Promise.all([fit(plain), fit(scaled)]);
    expect(scaled.values).toEqual(plain.values);
  });

  it.each(['adam', 'sgd'])('finds a line with %s', async (kind) => {
    const run = line({ epochs: 80, optimiser: { kind, rate: 0.2, finalRate: 0.1 } });
    expect(await fit(run)).toMatchObject({ epochs: 80, bestEpoch: 80 });
    expect([...run.values]).toEqual([expect.closeTo(3, 2), expect.closeTo(-1, 2)]);
    expect(run.kernels.live.size).toBe(0);
  });

  it('constrains the weights after every update', async () => {
    const run = line();
    const slopes = [];
    await fit({
      ...run,
      step: (batch, seed) => (slopes.push(run.values[0]), run.step(batch, seed)),
      constrain: () => (run.values[0] = Math.min(run.values[0], 1)),
    });
    expect([Math.max(...slopes), run.values[0]]).toEqual([1, 1]);
  });

  it('averages over the examples that a batch really has', async () => {
    const run = line({ examples: [1, 2], epochs: 1, optimiser: { kind: 'sgd', rate: 1 } });
    const { history } = await fit(run);
    expect([...run.values]).toEqual([(2 + 5 * 2) / 2, (2 + 5) / 2]);
    expect(history).toEqual([{ epoch: 1, loss: (2 + 12.5) / 2 }]);
  });

  it.each([
    [0.5, 0.5],
    [100, Math.hypot(6, 3.5)],
  ])('clips the mean gradient at %d', async (clipNorm, length) => {
    const run = line({ examples: [1, 2], epochs: 1, optimiser: { kind: 'sgd', rate: 1, clipNorm } });
    await fit(run);
    expect(Math.hypot(...run.values)).toBeCloseTo(length);
  });

  it('follows the summed gradient when asked to', async () => {
    const run = line({ examples: [1, 2], epochs: 1, optimiser: { kind: 'sgd', rate: 1, sum: true } });
    await fit(run);
    expect(Math.hypot(...run.values)).toBeCloseTo(2 * Math.hypot(6, 3.5));
  });

  it('shows each example once an epoch, in a new order, with a new seed for each step', async () => {
    const run = line({ epochs: 2, batchSize: 21, step: vi.fn(() => 0) });
    await fit(run);
    const [[first, firstSeed], [second, secondSeed]] = run.step.mock.calls;
    expect(first).not.toEqual(second);
    expect(firstSeed).not.toBe(secondSeed);
    expect(second.toSorted((a, b) => a - b)).toEqual(run.examples);
  });

  it('stops when patience runs out, and keeps the later of the best epochs', async () => {
    const scores = [0.1, 0.5, NaN, 0.5, 0.2, 0.9];
    const seen = [];
    const validate = () => scores[seen.push([...run.values]) - 1];
    const run = line({ validate, patience: 3, onWeightsChanged: vi.fn() });
    expect(await fit(run)).toMatchObject({ epochs: 5, bestEpoch: 4 });
    expect([...run.values]).toEqual(seen[3]);
    expect(run.onWeightsChanged).toHaveBeenCalledOnce();
    expect(run.parameters[0].version).toBe(1);
  });

  it('stops on a loss that is not finite, and frees its memory', async () => {
    const run = line({ step: () => NaN });
    await expect(fit(run)).rejects.toThrow(/diverged: the loss is NaN at step 1.*learning rate/);
    expect(run.kernels.live.size).toBe(0);
  });

  it('lets a timer abort it in the middle of an epoch', async () => {
    const step = vi.fn(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20) && 0);
    const run = line({ step, batchSize: 1, signal: AbortSignal.timeout(1) });
    await expect(fit(run)).rejects.toThrow(/abort/);
    expect(step.mock.calls.length).toBeLessThan(run.examples.length);
  });

  it.each([{ examples: [] }, { epochs: 0 }, { batchSize: 1.5 }, { patience: 0 }])('refuses %j', (changes) =>
    expect(fit(line(changes))).rejects.toThrow(RangeError),
  );
});

describe('a checkpoint', () => {
  it('resumes to the very same weights and history, wherever the run was stopped', async () => {
    const scores = fc.array(fc.constantFrom(0, 1, 2, NaN), { minLength: 6, maxLength: 6 });
    const property = fc.asyncProperty(fc.integer(), fc.nat(), scores, async (seed, stop, scores) => {
      const start = (done, checkpoints) =>
        line({ seed, noise: 1, patience: 3, validate: () => scores[done++], checkpoints });
      const whole = start(0);
      const expected = await fit(whole);
      const stopAfter = 1 + (stop % expected.epochs);
      const store = memoryStore();
      await interrupt(start(0, store), stopAfter);
      const resumed = start(stopAfter, store);
      expect(await fit(resumed)).toEqual(expected);
      expect(resumed.values).toEqual(whole.values);
      expect(resumed.parameters[0].version).toBeGreaterThan(0);
      expect(store.onResume).toHaveBeenCalledExactlyOnceWith(stopAfter);
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it.each([
    ['of other data', { fingerprint: 'other' }, (bytes) => bytes],
    ['of other settings', { batchSize: 3 }, (bytes) => bytes],
    ['with a changed byte', {}, (bytes) => bytes.with(-40, bytes.at(-40) ^ 1)],
    ['cut short', {}, (bytes) => bytes.slice(0, 20)],
  ])('%s is ignored', async (_, changes, damage) => {
    const checkpoints = memoryStore();
    await interrupt(line({ checkpoints }), 2);
    checkpoints.bytes = damage(checkpoints.bytes);
    const [fresh, again] = [line(changes), line({ ...changes, checkpoints })];
    expect(await fit(again)).toEqual(await fit(fresh));
    expect(checkpoints.onResume).not.toHaveBeenCalled();
  });

  it('is not written for epochs that pass quickly', async () => {
    const checkpoints = memoryStore();
    await fit(line({ checkpoints, checkpointSeconds: 3600 }));
    expect(checkpoints.bytes).toBeUndefined();
  });
});

it.each([2, 0.4])('warms the rate up over %d, then lowers it in a line', (warmup) => {
  const rates = [1, 2, 3, 4, 5].map((step) => rateAt({ rate: 4, warmup, finalRate: 0.5 }, step, 5));
  expect(rates).toEqual([2, 4, 4, 3, 2]);
});
