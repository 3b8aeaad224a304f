import { InputError } from '@kbqa/kb-index';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { advised, setOf, syllabus } from '../fixtures/texas.js';
import { encoderNameOf, openAdviser, trainAdviser } from './index.js';

/** A bag of words in which synonyms share a dimension. `shared` makes all texts alike, as some encoders do. */
function toyEncoder(shared = 0) {
  const dimensions = new Map(Object.entries({ population: 1, inhabitants: 1, area: 2, size: 2, capital: 3 }));
  const hash = (word) => [...word].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 251, 0);
  const embed = async (text) => {
    const vector = new Float32Array(255);
    const words = text.split(' ');
    for (const word of words) vector[dimensions.get(word) ?? 4 + hash(word)] += 1 / Math.sqrt(words.length);
    vector[0] = shared;
    return vector;
  };
  return { name: 'toy', embed };
}

const adviser = await trainAdviser(toyEncoder(), syllabus);
const TEXTS = ['how many inhabitants are there in Texas', 'the size of Texas', 'the former capital of Texas'];
const anyScores = fc.array(fc.integer({ min: -25, max: 10 }), { minLength: 5, maxLength: 5 });
const withPriors = ({ priors }, drawn) => priors.map((prior, cell) => prior + drawn[cell]);

describe('advice', () => {
  it('puts the paraphrased path first where the model is guessing', async () => {
    expect((await advised(adviser, TEXTS[0], { capital: -8 })).best).toBe('population');
    expect((await advised(adviser, TEXTS[1], { 'capital population': -8 })).best).toBe('area');
  });

  it('works with an encoder that finds all texts alike', async () => {
    const crowded = await trainAdviser(toyEncoder(10), syllabus);
    expect((await advised(crowded, TEXTS[0], { capital: -3 })).best).toBe('population');
  });

  it('leaves the encoder idle where the model has understood', async () => {
    const encoder = toyEncoder();
    const opened = await openAdviser(adviser.toFiles(), { load: async () => encoder });
    const embed = vi.spyOn(encoder, 'embed');
    const { advice } = await advised(opened, 'what is the capital of Texas', { capital: 1 });
    expect(new Set(advice)).toEqual(new Set([0]));
    expect(embed).not.toHaveBeenCalled();
  });

  it('never raises the best score, or the score of a candidate that is ruled out', async () => {
    const sets = await Promise.all(TEXTS.map(setOf));
    expect(sets.every(({ priors }) => priors.some((prior) => prior < -50))).toBe(true);
    const property = fc.asyncProperty(fc.constantFrom(...sets), anyScores, async (set, drawn) => {
      const scores = withPriors(set, drawn);
      const [advice] = await adviser.advise([set], [scores]);
      const after = scores.map((score, cell) => score + advice[cell]);
      expect(Math.max(...after)).toBeLessThanOrEqual(Math.max(...scores) + 1e-9);
      expect(advice[set.priors.findIndex((prior) => prior < -50)]).toBeLessThanOrEqual(0);
    });
    await fc.assert(property, { seed: 1 });
  });

  it('does not hand the score of a reading that the model believes to another', async () => {
    const { best, after } = await advised(adviser, TEXTS[0], { capital: 2 });
    expect(best).toBe('population');
    expect(Math.max(...after)).toBe(0);
  });

  it('is the same alone, in a batch, and after saving', async () => {
    const sets = await Promise.all(TEXTS.map(setOf));
    const scores = sets.map((set) => withPriors(set, [-9, -10, -11, -12, -13]));
    const files = adviser.toFiles();
    // A view at an odd offset, as a pooled buffer may be.
    files['paraphrase.bin'] = Uint8Array.from([0, ...files['paraphrase.bin']]).subarray(1);
    const opened = await openAdviser(files, { load: async () => toyEncoder() });
    const together = await adviser.advise(sets, scores);
    for (const [at, set] of sets.entries())
      expect(await opened.advise([set], [scores[at]])).toEqual([together[at]]);
  });
});

describe('training and opening', () => {
  it('goes by the label of a step that has no question', async () => {
    const unasked = await trainAdviser(toyEncoder(), { ...syllabus, questions: [] });
    expect((await advised(unasked, TEXTS[1])).best).toBe('area');
  });

  it('reports progress and stops when aborted', async () => {
    const controller = new AbortController();
    const onProgress = vi.fn(() => controller.abort());
    const training = trainAdviser(toyEncoder(), syllabus, { onProgress, signal: controller.signal });
    await expect(training).rejects.toThrow(/abort/);
    expect(onProgress.mock.calls).toEqual([[{ stage: 'Embedding questions', done: 1, total: 3 }]]);
  });

  it('names the encoder of a model that has one', () => {
    expect(encoderNameOf(adviser.toFiles())).toBe('toy');
    expect(encoderNameOf({})).toBeUndefined();
  });

  it('refuses another encoder, a later format, and a model without an encoder', async () => {
    const files = adviser.toFiles();
    await expect(openAdviser(files, { load: async () => toyEncoder(1) })).rejects.toThrow(/not the one/);
    const later = { ...files, 'paraphrase.json': new TextEncoder().encode('{"version":2}') };
    await expect(openAdviser(later)).rejects.toThrow(/Upgrade/);
    await expect(openAdviser({})).rejects.toThrow(InputError);
  });
});
