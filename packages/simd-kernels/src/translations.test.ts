import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { createKernels } from './node.js';
import { FIRST_SQUARE, TranslationTrainer } from './translation-trainer.js';
import { Translations } from './translations.js';

const [alone, threaded] = await Promise.all([1, 3].map((threads) => createKernels({ threads })));
afterAll(() => threaded.dispose());

const lengthOf = (vector, norm) => vector.reduce((sum, x) => sum + Math.abs(x) ** norm, 0) ** (1 / norm);
const scaled = (vector) => vector.map((x) => x / lengthOf(vector, 2));
const near = (values) => values.map((value) => expect.closeTo(value, 4));

/** Vectors of length 1, and a copy of them as plain arrays. */
function filled(kernels, shape) {
  const vectors = new Translations(kernels, shape);
  const [entities, predicates] = ['entities', 'predicates'].map((table) =>
    Array.from({ length: shape[table] }, (_, row) => {
      const vector = vectors.vector(table, row);
      vector.set(scaled(Array.from(vector, (_, at) => Math.sin(table.length + (row + 1) * (at + 1.7) ** 2))));
      return [...vector];
    }),
  );
  return { vectors, plain: { entities, predicates } };
}

function randomTriples({ entities, predicates }, count, seed) {
  const row = (rows) => fc.noBias(fc.nat(rows - 1));
  return fc.sample(fc.tuple(row(entities), row(predicates), row(entities)), { numRuns: count, seed });
}

function plainLoss({ entities, predicates }, triples, { negatives, margin, norm }) {
  const distances = triples.map(([subject, predicate, object]) =>
    lengthOf(
      entities[subject].map((x, at) => x + predicates[predicate][at] - entities[object][at]),
      norm,
    ),
  );
  return distances.reduce((loss, distance, at) => {
    const place = at % (1 + negatives);
    return place === 0 ? loss : loss + Math.max(0, margin + distances[at - place] - distance);
  }, 0);
}

/** Dense AdaGrad on numeric gradients. */
function plainStep(plain, squares, loss, rate) {
  const rows = [...plain.entities, ...plain.predicates];
  const gradients = rows.map((row) =>
    row.map((value, at) => {
      const [below, above] = [-1e-6, 1e-6, 0].map((nudge) => ((row[at] = value + nudge), loss()));
      return (above - below) / 2e-6;
    }),
  );
  rows.forEach((row, number) =>
    gradients[number].forEach((gradient, at) => {
      squares[number][at] += gradient ** 2;
      row[at] -= (rate * gradient) / Math.sqrt(squares[number][at]);
    }),
  );
  plain.entities = plain.entities.map(scaled);
}

describe('TranslationTrainer', () => {
  it.each([
    { norm: 2, dimension: 8, negatives: 1 },
    { norm: 2, dimension: 5, negatives: 3 },
    { norm: 1, dimension: 4, negatives: 1 },
    { norm: 1, dimension: 7, negatives: 2 },
  ])('steps as dense AdaGrad does on numeric gradients, for %o', ({ norm, dimension, negatives }) => {
    const shape = { entities: 20, predicates: 3, dimension, norm };
    const settings = { negatives, margin: 0.3, rate: 0.05, norm };
    const { vectors, plain } = filled(alone, shape);
    const trainer = new TranslationTrainer(vectors, settings);
    const squares = Array.from({ length: 23 }, () => Array(dimension).fill(FIRST_SQUARE));
    for (let step = 1; step <= 4; step++) {
      const triples = randomTriples(shape, 7 * (1 + negatives), step);
      const loss = () => plainLoss(plain, triples, settings);
      expect(loss()).toBeGreaterThan(0);
      expect(trainer.step(Uint32Array.from(triples.flat()))).toBeCloseTo(loss(), 3);
      plainStep(plain, squares, loss, settings.rate);
      for (const table of ['entities', 'predicates']) {
        expect(plain[table].map((_, row) => [...vectors.vector(table, row)])).toEqual(plain[table].map(near));
      }
    }
  });

  it('gives the same bits at any thread count, and the plain loss over many tasks', () => {
    const shape = { entities: 500, predicates: 5, dimension: 50, norm: 2 };
    const settings = { negatives: 2, margin: 0.5, rate: 0.1, norm: 2 };
    const triples = randomTriples(shape, 3000, 1);
    const [one, three] = [alone, threaded].map((kernels) => {
      const { vectors, plain } = filled(kernels, shape);
      const trainer = new TranslationTrainer(vectors, settings);
      const losses = Array.from({ length: 40 }, () => trainer.step(Uint32Array.from(triples.flat())));
      expect(losses[0]).toBeCloseTo(plainLoss(plain, triples, settings), 2);
      return { losses, values: vectors.values.join() };
    });
    expect(three).toEqual(one);
  });

  it('stays finite for a fact at distance 0', () => {
    const { vectors } = filled(alone, { entities: 2, predicates: 1, dimension: 4, norm: 2 });
    vectors.vector('predicates', 0).fill(0);
    const trainer = new TranslationTrainer(vectors, { negatives: 1, margin: 9, rate: 0.1 });
    expect(trainer.step(Uint32Array.of(0, 0, 0, 0, 0, 1))).toBeGreaterThan(0);
    expect(vectors.values.every(Number.isFinite)).toBe(true);
  });

  it('refuses rows that do not exist, and a fact without all its negatives', () => {
    const { vectors } = filled(alone, { entities: 2, predicates: 1, dimension: 4, norm: 2 });
    const trainer = new TranslationTrainer(vectors, { negatives: 1, margin: 1, rate: 0.1 });
    expect(() => trainer.step(Uint32Array.of(0, 0, 1, 0, 0, 2))).toThrow('no row 2');
    expect(() => trainer.step(Uint32Array.of(0, 1, 1, 0, 0, 1))).toThrow('predicates has 1 rows');
    expect(() => trainer.step(Uint32Array.of(0, 0, 1))).toThrow('triples must hold');
  });
});

describe('Translations', () => {
  it('measures from points to any run of entities as the plain norms do', () => {
    const size = (max) => fc.integer({ min: 1, max });
    fc.assert(
      fc.property(size(150), size(70), fc.nat(5), fc.constantFrom(1, 2), (count, dimension, first, norm) => {
        const { vectors, plain } = filled(threaded, {
          entities: first + count,
          predicates: 3,
          dimension,
          norm,
        });
        const points = plain.predicates.map((point) => Float32Array.from(point));
        const expected = points.map((point) =>
          near(
            plain.entities.slice(first).map((entity) =>
              lengthOf(
                entity.map((x, at) => x - point[at]),
                norm,
              ),
            ),
          ),
        );
        expect(vectors.measureFrom(points, { first, count }, (distances) => [...distances])).toEqual(
          expected,
        );
        vectors.dispose();
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  it('refuses a point of another size, entities past the last, and use once disposed', () => {
    const { vectors } = filled(alone, { entities: 2, predicates: 1, dimension: 3, norm: 1 });
    expect(() => vectors.measureFrom([new Float32Array(4)], { count: 2 }, String)).toThrow('1 × 3');
    expect(() => vectors.measureFrom([new Float32Array(3)], { count: 3 }, String)).toThrow('no row 2');
    vectors.dispose();
    expect(() => vectors.vector('entities', 0)).toThrow('disposed');
  });
});
