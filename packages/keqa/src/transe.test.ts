import { KbIndex } from '@kbqa/kb-index';
import { createKernels } from '@kbqa/simd-kernels/node';
import { createRandom, packWeights } from '@kbqa/training';
import { describe, expect, it } from 'vitest';
import { holdOutFacts } from './link-prediction-split.js';
import { evaluateLinkPrediction } from './link-prediction.js';
import { withNegatives } from './transe-negatives.js';
import { trainTransE } from './transe-training.js';
import { TransE } from './transe.js';

// A person's city gives away their country and language, so held-out facts can be inferred.
const people = Array.from({ length: 400 }, (_, person) => [
  [`person ${person}`, 'city', `city ${person % 40}`],
  [`person ${person}`, 'country', `country ${person % 20}`],
  [`person ${person}`, 'language', `language ${person % 20}`],
]).flat();
const kb = KbIndex.from([
  ...people,
  ['person 0', 'born', { text: '1984', datatype: 'http://www.w3.org/2001/XMLSchema#gYear' }],
  ['hermit', 'height', null],
  ['recluse', 'weight', null],
]);
const kernels = await createKernels({ threads: 1 });
const model = await trainTransE(kb, { kernels, dimension: 30 });
const lengthOf = (vector) => Math.hypot(...vector);

describe('trainTransE', () => {
  it.each([
    { norm: 2, margin: 0.5 },
    { norm: 1, margin: 4 },
  ])('predicts facts that it never saw, with %o', async (settings) => {
    const { train, heldOut } = holdOutFacts(people);
    const trained = await trainTransE(kb, { kernels, facts: train, ...settings });
    const { tail } = await evaluateLinkPrediction(trained, heldOut, { known: train });
    expect(tail.hitsAt3).toBeGreaterThan(0.8);
    expect(trained.isTrained('predicate', 'born')).toBe(false);
  });

  it('gives the same bytes at any thread count, and others for another seed', async () => {
    const threaded = await createKernels({ threads: 3 });
    const bytes = async (options) =>
      Buffer.from((await trainTransE(kb, { dimension: 30, ...options })).toBytes());
    expect((await bytes({ kernels: threaded })).equals(model.toBytes())).toBe(true);
    expect((await bytes({ kernels, seed: 2 })).equals(model.toBytes())).toBe(false);
    threaded.dispose();
  });

  it('keeps entities and literals at length 1', () => {
    for (const id of ['person 7', 'city 3', '1984', 'hermit'])
      expect(lengthOf(model.entity(id))).toBeCloseTo(1, 5);
    expect(model.isTrained('entity', '1984')).toBe(true);
  });

  it('gives distinct stand-ins of the usual length where no value is known', () => {
    const lengths = ['city', 'country', 'language', 'born'].map((id) => lengthOf(model.predicate(id)));
    for (const id of ['height', 'weight']) {
      expect(lengthOf(model.predicate(id))).toBeCloseTo(lengths.toSorted((a, b) => a - b)[2], 5);
    }
    expect(model.predicate('height')).not.toEqual(model.predicate('weight'));
    expect(model.entity('hermit')).not.toEqual(model.entity('recluse'));
    expect([model.isTrained('entity', 'hermit'), model.isTrained('predicate', 'height')]).toEqual([
      false,
      false,
    ]);
  });

  it.each([[[]], [[['a', 'p', null]]], [[['a', 'p', 'a']]]])('copes with the facts %j', async (facts) => {
    const tiny = await trainTransE(KbIndex.from(facts), { kernels });
    const copy = TransE.fromBytes(tiny.toBytes(), { kernels });
    expect(copy.predicate('p')?.every(Number.isFinite)).toBe(facts.length > 0 ? true : undefined);
    expect(copy.tails('a', 'p')).toHaveLength(facts[0]?.[2] ? 1 : 0);
  });

  it('holds no memory once it is aborted, refused or disposed', async () => {
    const before = kernels.bytesInUse;
    const stop = new AbortController();
    const aborted = trainTransE(kb, { kernels, signal: stop.signal, onProgress: () => stop.abort() });
    await expect(aborted).rejects.toThrow('aborted');
    for (const name of ['dimension', 'epochs', 'norm', 'margin', 'rate', 'batchSize', 'negatives']) {
      await expect(trainTransE(kb, { kernels, [name]: 0 })).rejects.toThrow(`${name} must be`);
    }
    (await trainTransE(kb, { kernels, epochs: 1 })).dispose();
    expect(kernels.bytesInUse).toBe(before);
  });
});

describe('TransE', () => {
  it('measures the distance from subject + predicate to object', () => {
    const [subject, step, object] = [
      model.entity('person 1'),
      model.predicate('city'),
      model.entity('city 2'),
    ];
    const expected = lengthOf(subject.map((value, at) => value + step[at] - object[at]));
    expect(model.distance('person 1', 'city', 'city 2')).toBeCloseTo(expected, 5);
  });

  it('lists the nearest trained objects and subjects first', () => {
    const ids = [...new Set(people.flatMap(([subject, , object]) => [subject, object])), '1984'];
    const byDistance = (distance) => ids.toSorted((a, b) => distance(a) - distance(b));
    const tails = model.tails('person 1', 'city', { limit: Infinity });
    expect(tails.map(({ id }) => id)).toEqual(byDistance((id) => model.distance('person 1', 'city', id)));
    const heads = model.heads('city', 'city 1', { limit: 3 });
    expect(heads.map(({ id }) => id)).toEqual(
      byDistance((id) => model.distance(id, 'city', 'city 1')).slice(0, 3),
    );
  });

  it('has nothing for an id that came after training', () => {
    expect([model.entity('newcomer'), model.predicate('age')]).toEqual([undefined, undefined]);
    expect(model.distance('person 1', 'city', 'newcomer')).toBeUndefined();
    expect(model.tails('newcomer', 'city')).toEqual([]);
  });

  it('comes back from bytes unchanged', () => {
    const copy = TransE.fromBytes(model.toBytes(), { kernels });
    expect(copy.predicate('height')).toEqual(model.predicate('height'));
    expect(copy.tails('person 1', 'city', { limit: 999 })).toEqual(
      model.tails('person 1', 'city', { limit: 999 }),
    );
  });

  it('refuses bytes that are cut short or of another format', () => {
    expect(() => TransE.fromBytes(model.toBytes().slice(0, -4), { kernels })).toThrow('end inside');
    expect(() => TransE.fromBytes(packWeights([]), { kernels })).toThrow('Train the vectors again');
  });
});

describe('withNegatives', () => {
  it('swaps the subject or the object for any other entity, evenly', () => {
    const [triples, batch] = [Uint32Array.of(9, 9, 9, 0, 5, 1), Array(2000).fill(1)];
    const groups = withNegatives(triples, batch, { negatives: 2, entities: 3 }, createRandom(1));
    const counts = {};
    for (let at = 0; at < groups.length; at += 3) {
      const triple = groups.subarray(at, at + 3).join(' ');
      counts[triple] = (counts[triple] ?? 0) + 1;
    }
    const even = expect.closeTo(1000, -2.3);
    expect(counts).toEqual({ '0 5 1': 2000, '1 5 1': even, '2 5 1': even, '0 5 0': even, '0 5 2': even });
  });
});
