import { createKernels } from '@kbqa/simd-kernels';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { holdOutFacts } from './link-prediction-split.js';
import { evaluateLinkPrediction } from './link-prediction.js';
import { Rows } from './transe-rows.js';
import { TransE, vectorsFor } from './transe.js';

const kernels = await createKernels();
const times = (length, make) => Array.from({ length }, (_, at) => make(at));
const ENTITIES = times(16, (at) => `e${at}`);
const fact = (subject, predicate, object) => [`e${subject % 16}`, `p${predicate % 2}`, `e${object % 16}`];
const anyFacts = fc.array(
  fc.tuple(fc.nat(15), fc.nat(1), fc.nat(15)).map((rows) => fact(...rows)),
  { minLength: 1, maxLength: 60, size: 'max' },
);
const listed = (metrics) =>
  ['meanReciprocalRank', 'meanRank', 'hitsAt1', 'hitsAt3', 'hitsAt10'].map((name) => metrics[name]);
const near = (values) => values.map((value) => expect.closeTo(value, 5));

/** Whole numbers give exact distances, and many ties. */
function gridModel(norm) {
  const rows = { entities: new Rows([...ENTITIES, 'untrained'], 16), predicates: new Rows(['p0', 'p1'], 2) };
  const vectors = vectorsFor(rows, kernels, { dimension: 3, norm });
  times(16, (at) => vectors.vector('entities', at).set([at % 5, (at * at) % 7, at % 3]));
  vectors.vector('predicates', 0).set([1, 0, -1]);
  vectors.vector('predicates', 1).set([0, 2, 1]);
  return new TransE(rows, vectors);
}

function plainRank(model, asked, place, trueFacts) {
  const rivals = ENTITIES.map((id) => asked.with(place, id)).filter((rival) => !trueFacts.has(rival.join()));
  const sorted = [asked, ...rivals].map((each) => model.distance(...each)).sort((a, b) => a - b);
  const own = model.distance(...asked);
  return 1 + (sorted.indexOf(own) + sorted.lastIndexOf(own)) / 2;
}

describe('evaluateLinkPrediction', () => {
  // From the realistic ranks of RankBasedEvaluator in PyKEEN 1.11.1, on the same vectors and facts.
  it.each([
    {
      norm: 1,
      both: [0.220491, 7.803571, 0.035714, 0.214286, 0.714286],
      head: [0.20138, 9.107142, 0.071429, 0.142857, 0.571429],
      tail: [0.239601, 6.5, 0.0, 0.285714, 0.857143],
    },
    {
      norm: 2,
      both: [0.213483, 8.375, 0.035714, 0.178571, 0.571429],
      head: [0.199108, 9.392858, 0.071429, 0.142857, 0.571429],
      tail: [0.227859, 7.357143, 0.0, 0.214286, 0.571429],
    },
  ])("gives PyKEEN's values for norm $norm", async ({ norm, both, head, tail }) => {
    const known = times(24, (at) => fact(at * 7, at, at * at + 3 * Math.floor(at / 16)));
    const heldOut = times(14, (at) => fact((at * 11) % 6, at, at * 13 + 5));
    const result = await evaluateLinkPrediction(gridModel(norm), heldOut, { known });
    expect([result, result.head, result.tail].map(listed)).toEqual([both, head, tail].map(near));
  });

  it('ranks as sorting every rival does', async () => {
    const model = gridModel(1);
    await fc.assert(
      fc.asyncProperty(anyFacts, anyFacts, async (heldOut, known) => {
        const trueFacts = new Set([...heldOut, ...known].map(String));
        const result = await evaluateLinkPrediction(model, heldOut, { known });
        for (const [side, place] of Object.entries({ head: 0, tail: 2 })) {
          const ranks = heldOut.map((asked) => plainRank(model, asked, place, trueFacts));
          const measures = [
            (rank) => 1 / rank,
            Number,
            ...[1, 3, 10].map((worst) => (rank) => rank <= worst),
          ];
          const means = measures.map((of) => ranks.reduce((sum, rank) => sum + of(rank), 0) / ranks.length);
          expect(listed(result[side])).toEqual(near(means));
        }
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  it('counts the facts that it cannot rank, and refuses to rank none', async () => {
    const unranked = [
      ['e1', 'p0', null],
      ['untrained', 'p0', 'e1'],
      ['e1', 'new', 'e2'],
    ];
    const evaluate = (heldOut) => evaluateLinkPrediction(gridModel(2), heldOut, { known: [] });
    expect(await evaluate([...unranked, fact(1, 0, 2)])).toMatchObject({ facts: 1, skipped: 3 });
    await expect(evaluate(unranked)).rejects.toThrow('No held-out fact can be ranked');
  });

  it('stops when it is aborted', async () => {
    const stop = new AbortController();
    const options = { known: [], signal: stop.signal, onProgress: () => stop.abort() };
    const heldOut = times(32, (at) => fact(at, at >> 4, at + 1));
    await expect(evaluateLinkPrediction(gridModel(2), heldOut, options)).rejects.toThrow('aborted');
  });
});

describe('holdOutFacts', () => {
  it('loses no fact, and leaves every entity and predicate a known value to train on', () => {
    fc.assert(
      fc.property(anyFacts, fc.nat(), (known, seed) => {
        const facts = [...known, ['e0', 'p0', null]];
        const { train, heldOut } = holdOutFacts(facts, { share: 0.6, seed });
        expect([...train, ...heldOut].sort()).toEqual(facts.toSorted());
        const trained = train.filter(([, , object]) => object !== null).flat();
        expect(trained).toEqual(expect.arrayContaining(heldOut.flat()));
      }),
      { seed: 1 },
    );
  });

  it('holds out the share that is asked for, chosen by the seed', () => {
    const facts = times(200, (at) => fact(at, 0, at >> 4));
    const [first, again, other] = [1, 1, 2].map((seed) => holdOutFacts(facts, { share: 0.1, seed }).heldOut);
    expect(first).toHaveLength(20);
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
    expect(() => holdOutFacts(facts, { share: 5 })).toThrow('below 1');
  });
});
