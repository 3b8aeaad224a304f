import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Activations, attend, Kernels } from './index.js';
import { createKernels } from './node.js';

const kernels = new Kernels();
const wave = (size, phase = 0) => Float32Array.from({ length: size }, (_, at) => Math.sin(phase + at * at));
const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
const closeTo = (values, digits) => Array.from(values, (value) => expect.closeTo(value, digits));

function plainAttention(input, { sequences, heads, headSize }) {
  const hidden = heads * headSize;
  let first = 0;
  return sequences.flatMap(({ length, visible }) => {
    const tokens = Array.from({ length }, () => input.subarray(first, (first += 3 * hidden)));
    return tokens.flatMap((token, row) =>
      Array.from({ length: hidden }, (_, column) => {
        const start = column - (column % headSize);
        const query = token.subarray(start, start + headSize);
        const powers = tokens.map((other, at) =>
          visible?.[row * length + at] === 0
            ? 0
            : Math.exp(dot(query, other.subarray(hidden + start)) / Math.sqrt(headSize)),
        );
        const values = tokens.map((other) => other[2 * hidden + column]);
        return dot(powers, values) / powers.reduce((sum, power) => sum + power);
      }),
    );
  });
}

const shape = { sequences: [{ length: 18 }, { length: 2, visible: [1, 0, 1, 1] }], heads: 2, headSize: 6 };
const dropout = { rate: 0.3, seed: 5 };
const norm = { gain: wave(12, 1), shift: wave(12, 2), epsilon: 1e-12 };
const operations = {
  attention: (memory, input) => attend(memory, input, shape, dropout),
  dropout: (memory, input) => memory.dropout(input, dropout),
  gelu: (memory, input) => memory.gelu(input),
  layerNorm: (memory, input) => memory.layerNorm(input, norm),
};

describe('Activations', () => {
  it('attends like the plain formula, for any lengths, head size and visible matrix', () => {
    const lengths = fc.array(fc.integer({ min: 1, max: 37 }), { minLength: 1, maxLength: 3 });
    const property = fc.property(
      lengths,
      fc.integer({ min: 1, max: 18 }),
      fc.boolean(),
      (all, headSize, masks) => {
        const maskOf = (length) =>
          wave(length ** 2).map((value, at) => Number(value > 0 || at % (length + 1) === 0));
        const sequences = all.map((length) => ({ length, visible: masks ? maskOf(length) : undefined }));
        const input = wave(all.reduce((sum, length) => sum + length) * 6 * headSize);
        const memory = new Activations(kernels);
        const { output } = attend(memory, input, { sequences, heads: 2, headSize });
        const plain = plainAttention(input, { sequences, heads: 2, headSize });
        expect(Math.max(...plain.map((value, at) => Math.abs(value - output[at])))).toBeLessThan(1e-5);
        memory.free();
      },
    );
    fc.assert(property, { seed: 1, numRuns: 15 });
  });

  it.each(Object.entries(operations))('gives the numeric gradient of %s', (_, operation) => {
    const memory = new Activations(kernels);
    const input = wave(20 * 36);
    const traced = operation(memory, input);
    const above = wave(traced.output.length, 3);
    const below = traced.backward(above, memory);
    const lossAt = (place, step) =>
      dot(operation(memory, input.with(place, input[place] + step)).output, above);
    const places = Array.from({ length: 55 }, (_, at) => 13 * at + 5);
    const numeric = places.map((place) => (lossAt(place, 0.01) - lossAt(place, -0.01)) / 0.02);
    expect(places.map((place) => below[place])).toEqual(closeTo(numeric, 3));
    memory.free();
    expect(kernels.bytesInUse).toBe(0);
  });

  it("gives PyTorch's exact GELU", () => {
    const { output } = new Activations(new Kernels()).gelu(Float32Array.of(-100, -3, -1, 0, 0.5, 1, 3, 100));
    expect([...output]).toEqual(
      closeTo([0, -0.00404969, -0.15865525, 0, 0.34573123, 0.84134475, 2.9959503, 100], 5),
    );
  });

  it('drops the given share, scales the rest, and draws anew for each seed', () => {
    const memory = new Activations(new Kernels());
    const ones = new Float32Array(40_000).fill(1);
    const [first, second] = [1, 2e9].map((seed) => memory.dropout(ones, { rate: 0.2, seed }).output);
    expect(new Set(first)).toEqual(new Set([0, 1.25]));
    expect(dot(first, ones) / ones.length).toBeCloseTo(1, 1.7);
    expect(dot(first, second) / ones.length).toBeCloseTo(1, 1.7);
    expect(dot(first.subarray(1), first) / ones.length).toBeCloseTo(1, 1.7);
  });

  it('adds a row to every row, and sums rows', () => {
    const memory = new Activations(new Kernels());
    expect([...memory.add(Float32Array.of(1, 2, 3, 4), Float32Array.of(10, 20))]).toEqual([11, 22, 13, 24]);
    expect([...memory.add(Float32Array.of(10, 20), Float32Array.of(1, 2, 3, 4))]).toEqual([14, 26]);
    expect(() => memory.add(new Float32Array(5), new Float32Array(2))).toThrow('must hold 2 × 2');
  });

  it('gives the same bits on threads', async () => {
    const threaded = await createKernels({ threads: 3 });
    const large = { sequences: [{ length: 90 }, { length: 70 }], heads: 4, headSize: 16 };
    const [alone, shared] = [new Kernels(), threaded].map((each) => {
      const memory = new Activations(each);
      const traced = attend(memory, memory.gelu(wave(160 * 192)).output, large, dropout);
      return traced.backward(traced.output, memory).join();
    });
    expect(shared).toBe(alone);
    threaded.dispose();
  });
});
