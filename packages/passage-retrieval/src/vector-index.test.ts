import fc from 'fast-check';
import { expect, it } from 'vitest';
import { VectorIndex } from './index.js';

const vector = fc
  .array(fc.integer({ min: -1000, max: 1000 }), { minLength: 40, maxLength: 40 })
  .map((values) => Float32Array.from(values, (value) => value / (Math.hypot(...values) || 1)));

it('gives cosines within 0.005 of the exact ones', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(vector, { maxLength: 20 }), vector, async (vectors, question) => {
      const matches = (await VectorIndex.from(vectors)).search(question, 20);
      expect(matches).toHaveLength(vectors.length);
      for (const { position, score } of matches) {
        const exact = vectors[position].reduce((sum, value, at) => sum + value * question[at], 0);
        expect(Math.abs(score - exact)).toBeLessThan(0.005);
      }
    }),
    { seed: 1, numRuns: 20 },
  );
});
