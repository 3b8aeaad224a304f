import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ByteRows, createKernels } from './index.js';

it('multiplies rows of bytes by a vector as a plain loop does', async () => {
  const kernels = await createKernels();
  const cases = fc.integer({ min: 1, max: 70 }).chain((size) => {
    const sized = { minLength: size, maxLength: size };
    return fc.tuple(fc.array(fc.int8Array(sized), { maxLength: 5 }), fc.int16Array(sized));
  });
  fc.assert(
    fc.property(cases, ([rows, vector]) => {
      const matrix = new ByteRows(kernels, rows.length, vector.length);
      rows.forEach((row, at) => matrix.row(at).set(row));
      const dots = matrix.dots(Float32Array.from(vector));
      rows.forEach((row, at) => {
        const exact = row.reduce((sum, byte, column) => sum + byte * vector[column], 0);
        expect(Math.abs(dots[at] - exact)).toBeLessThanOrEqual(
          2e-4 * Math.hypot(...row) * Math.hypot(...vector),
        );
      });
    }),
    { seed: 1 },
  );
});
