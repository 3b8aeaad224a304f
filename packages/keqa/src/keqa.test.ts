import { KbIndex } from '@kbqa/kb-index';
import { createKernels } from '@kbqa/simd-kernels/node';
import { createRandom } from '@kbqa/training';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Attention } from './attention.js';
import { chooseWeights, GraphSpace, Keqa, keqaStep, scoresOf, termsOf, trainTransE } from './index.js';

function fill(arrays, seed = 1) {
  const random = createRandom(seed);
  for (const { values } of arrays) values.set(values.map(() => 2 * random.next() - 1));
}

async function setUp(threads = 1) {
  const kernels = await createKernels({ threads });
  onTestFinished(() => kernels.dispose());
  const space = new GraphSpace(['a', 'b', 'c'], 3);
  const keqa = new Keqa(kernels, space, { tokens: 7, dimension: 3, units: 4, keep: 0.8, seed: 1 });
  fill([...space.weights, ...keqa.parameters]);
  return { kernels, keqa };
}

const closeTo = (values, digits = 5) => Array.from(values, (value) => expect.closeTo(value, digits));

describe('the three models', () => {
  it('pool by attention, beside the mean word vector', async () => {
    const { kernels } = await setUp();
    const embedding = kernels.parameter('words', 2, 1);
    embedding.values.set([3, 5]);
    const attention = new Attention(kernels, 'attention', embedding, 1);
    attention.weights.values.set([0.5, -0.1, 0.2]);
    const [first, second] = [0.5 * 1 - 0.1 * 3 + 0.2, 0.5 * -2 - 0.1 * 5 + 0.2].map(Math.tanh).map(Math.exp);
    const { outputs } = attention.forward([[0, 1]], Float32Array.of(1, -2));
    expect([...outputs]).toEqual(closeTo([(first - 2 * second) / (first + second), 4]));
  });

  it.each([null, { predicate: 2, reach: 3 }])(
    'have the numeric gradients, with contrast %o',
    async (contrast) => {
      const { keqa } = await setUp();
      const [a, chain, head] = [['a'], ['^b', 'c'], Float32Array.of(0.6, 0, -0.8)];
      const batch = [
        { tokens: [2, 3, 4, 3], path: a, head, mention: { start: 1, end: 3 }, rivals: [['b']] },
        { tokens: [2, 5], path: chain, head },
        { tokens: [6, 4, 3] },
      ];
      const loss = () => {
        for (const parameter of keqa.parameters) parameter.version++;
        return keqaStep(keqa, batch, 3, { unknown: 1, nameDropout: 0.3, wordDropout: 0.1, contrast });
      };
      loss();
      const gradients = keqa.parameters.map(({ gradient }) => gradient.slice());
      keqa.parameters.forEach(({ name, values }, parameter) => {
        const numeric = values.slice().map((value, at) => {
          const [higher, lower] = [0.01, -0.01].map((change) => ((values[at] = value + change), loss()));
          values[at] = value;
          return (higher - lower) / 0.02;
        });
        expect(Math.hypot(...numeric), name).toBeGreaterThan(0);
        expect([...gradients[parameter]], name).toEqual(closeTo(numeric, 2));
      });
    },
  );

  it('give a question the same bits alone or in any batch, at any thread count', async () => {
    const [single, several] = await Promise.all([setUp(1), setUp(3)]);
    const questions = fc.array(fc.array(fc.nat(6), { minLength: 1, maxLength: 8 }), { minLength: 1 });
    const property = fc.property(questions, fc.constantFrom(undefined, 4, 20), (batch, samples) => {
      const alone = batch.map((tokens) => single.keqa.predict([tokens], samples)[0]);
      expect(several.keqa.predict(batch, samples)).toEqual(alone);
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
    const [{ predicate }] = single.keqa.predict([[2, 3]], 2);
    expect(predicate.slice(0, 3)).not.toEqual(predicate.slice(3));
  });

  it('give all their memory back', async () => {
    const { kernels, keqa } = await setUp();
    keqa.predict([[2, 3]], 4);
    keqaStep(keqa, [{ tokens: [2] }], 1, { unknown: 1, nameDropout: 0, wordDropout: 0, contrast: null });
    keqa.dispose();
    expect(kernels.bytesInUse).toBe(0);
  });
});

describe('GraphSpace', () => {
  const facts = [
    ['Emma', 'author', 'Austen'],
    ['Emma', 'year', '1815'],
    ['Austen', 'born', 'Steventon'],
  ];
  async function spaceOf(options) {
    const transE = await trainTransE(KbIndex.from(facts), { kernels: await createKernels(), dimension: 8 });
    return { transE, space: GraphSpace.from(transE, ['author', 'year', 'born'], facts, options) };
  }

  it('negates an inverse step, and sums a chain', async () => {
    const { transE, space } = await spaceOf();
    const [author, year] = [transE.predicate('author'), transE.predicate('year')];
    expect(space.path(['author'])).toEqual(author);
    expect([...space.path(['^author', 'year'])]).toEqual(
      closeTo(year.map((value, at) => value - author[at])),
    );
  });

  it('keeps apart, with spread, the chains that have one sum', async () => {
    const { space } = await spaceOf({ spread: 1 });
    const paths = [[], ['author', '^author'], ['year', '^year'], ['author', 'year'], ['year', 'author']];
    const vectors = paths.map((path) => space.path(path));
    expect(vectors.map((vector) => Math.hypot(...vector))).toEqual(closeTo([1, 1, 1, 1, 1]));
    for (const [at, vector] of vectors.entries())
      for (const other of vectors.slice(0, at))
        expect(Math.hypot(...vector.map((value, place) => value - other[place]))).toBeGreaterThan(0.2);
    expect(space.path(['author', 'year'])).toEqual(vectors[3]);
  });

  it('places a new entity, and one with unknown values, where its predicates put any other', async () => {
    const { transE, space } = await spaceOf();
    const kb = KbIndex.from([
      ...facts,
      ['Ulysses', 'author', 'Joyce'],
      ['Ulysses', 'year', '1922'],
      ['Beowulf', 'author', null],
      ['Beowulf', 'year', null],
    ]);
    const ids = ['Emma', 'Ulysses', 'Beowulf', 'Austen', 'Joyce'];
    const [emma, ulysses, beowulf, austen, joyce] = (
      await space.entities(
        kb,
        ids.map((id) => kb.entity(id)),
      )
    ).values();
    expect([...emma]).toEqual(closeTo(transE.entity('Emma')));
    expect([ulysses, beowulf]).toEqual([emma, emma]);
    expect([...austen]).toEqual(closeTo(transE.entity('Austen')));
    expect([...joyce]).toEqual(closeTo(austen));
  });
});

describe('the joint distance', () => {
  it('has the five terms', () => {
    const prediction = {
      samples: 1,
      predicate: Float32Array.of(1, 0),
      head: Float32Array.of(0, 1),
      named: Float32Array.of(0, 0.5, 1),
    };
    const fact = {
      predicate: Float32Array.of(4, 4),
      head: Float32Array.of(2, 1),
      mention: { start: 2, end: 3, similarity: 0.9 },
      label: ['capit', 'citi'],
    };
    const terms = termsOf({ stems: ['capit', 'of', 'peru'] }, [fact], prediction);
    const expected = [5, 2, Math.hypot(5, 4), 1 - (0.9 * 2 * 1) / (1 + 1.5), 1 - (2 * 1) / (2 + 1.5)];
    expect([...terms]).toEqual(closeTo(expected));
    const weights = { predicate: 1, head: 2, tail: 0, name: 10, label: 0, reach: 20 };
    expect(scoresOf(terms, weights)).toEqual(closeTo([20 - 5 - 4 - 2.8], 4));
  });

  it('finds the weights that made the labels, with none below zero and none for a term left out', async () => {
    const truth = { predicate: 4, head: -2, tail: 0, name: 2, label: 0, reach: 2 };
    const random = createRandom(1);
    const cells = { contexts: [0, 0, 0], entities: [0, 0, 0], paths: [0, 1, 2] };
    const trials = Array.from({ length: 4000 }, () => {
      const terms = Float32Array.from({ length: 15 }, () => random.next());
      // Adding Gumbel noise and taking the greatest draws from the softmax.
      const noisy = [...scoresOf(terms, truth), 0].map((score) => score - Math.log(-Math.log(random.next())));
      const drawn = noisy.indexOf(Math.max(...noisy));
      return { terms, cells, priors: [0, 0, 0], right: drawn < 3 ? [drawn] : [] };
    });
    const start = { predicate: 1, head: 1, tail: 1, name: 1, label: 1, reach: 0 };
    const terms = ['predicate', 'head', 'name', 'label'];
    const weights = await chooseWeights(trials, { kernels: await createKernels(), start, terms });
    expect(weights).toMatchObject({
      predicate: expect.closeTo(3.8, 0),
      head: 0,
      tail: 0,
      name: expect.closeTo(2, 0),
    });
    expect(weights.label).toBeLessThan(0.3);
  });
});
