import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { createKernels } from './node.js';

const kernels = await createKernels({ threads: 3 });
afterAll(() => kernels.dispose());

const filled = (length, seed) => Float32Array.from({ length }, (_, at) => Math.sin(seed + at * at));

/** Rounds as the kernels do, so they must match it exactly. */
function plainProduct(a, b, { rows, inner, columns, transposeA, transposeB }) {
  return Float32Array.from({ length: rows * columns }, (_, at) => {
    const [row, column] = [Math.floor(at / columns), at % columns];
    let sum = 0;
    for (let k = 0; k < inner; k++) {
      const term =
        a[transposeA ? k * rows + row : row * inner + k] *
        b[transposeB ? column * inner + k : k * columns + column];
      sum = Math.fround(sum + Math.fround(term));
    }
    return sum;
  });
}

function expectPlainProduct(shape) {
  const [a, b] = [filled(shape.rows * shape.inner, 1), filled(shape.inner * shape.columns, 2)];
  const [actual, expected] = [kernels.matmul(a, b, shape), plainProduct(a, b, shape)];
  expect(Buffer.from(actual.buffer).equals(Buffer.from(expected.buffer))).toBe(true);
  expect(kernels.bytesInUse).toBe(0);
}

describe('matmul', () => {
  it('equals the plain product bit for bit, at any size', () => {
    const shapes = fc.record({
      rows: fc.nat(70),
      inner: fc.nat(40),
      columns: fc.nat(70),
      transposeA: fc.boolean(),
      transposeB: fc.boolean(),
    });
    fc.assert(fc.property(shapes, expectPlainProduct), { seed: 1, numRuns: 150 });
  });

  it.each([false, true])('equals it in many blocks on threads, with transposes %s', (transposed) => {
    expectPlainProduct({
      rows: 131,
      inner: 600,
      columns: 250,
      transposeA: transposed,
      transposeB: transposed,
    });
    expectPlainProduct({
      rows: 70_000,
      inner: 2,
      columns: 3,
      transposeA: transposed,
      transposeB: transposed,
    });
  });

  it('writes to an ordinary array, or over one of its own inputs', () => {
    const shape = { rows: 100, inner: 600, columns: 600 };
    const [a, b] = [kernels.floats(60_000), filled(360_000, 2)];
    a.set(filled(60_000, 1));
    const ordinary = new Float32Array(60_000);
    expect(kernels.matmul(a, b, shape, ordinary)).toBe(ordinary);
    expect(kernels.matmul(a, b, shape, a).slice()).toEqual(ordinary);
    kernels.release(a);
  });

  it('names both sizes when they disagree', () => {
    expect(() => kernels.matmul(filled(5, 1), filled(6, 1), { rows: 2, inner: 3, columns: 2 })).toThrow(
      'a must hold 2 × 3 numbers, but it holds 5',
    );
  });
});

describe('dots', () => {
  it('equals plain dot products', () => {
    const pairs = fc.array(fc.tuple(fc.nat(2), fc.nat(4)), { maxLength: 200, size: 'max' });
    const property = fc.property(
      pairs,
      fc.integer({ min: 1, max: 8 }),
      fc.integer({ min: 1, max: 140 }),
      (rows, samples, size) => {
        const [a, b] = [filled(3 * samples * size, 1), filled(5 * samples * size, 2)];
        const [aRows, bRows] = [0, 1].map((side) => Int32Array.from(rows, (pair) => pair[side]));
        const dots = kernels.dots(a, b, aRows, bRows, { samples, size });
        const errors = dots.map((dot, at) => {
          const [first, second] = rows[Math.floor(at / samples)].map(
            (row) => (row * samples + (at % samples)) * size,
          );
          return Math.abs(
            a.subarray(first, first + size).reduce((rest, value, k) => rest - value * b[second + k], dot),
          );
        });
        expect(dots.length).toBe(rows.length * samples);
        expect(Math.max(...errors)).toBeLessThan(1e-4);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 50 });
  });

  it('refuses a row that is not there', () => {
    expect(() =>
      kernels.dots(filled(4, 1), filled(4, 1), Int32Array.of(0), Int32Array.of(2), { samples: 1, size: 2 }),
    ).toThrow('b has 2 rows, so it has no row 2');
  });
});
