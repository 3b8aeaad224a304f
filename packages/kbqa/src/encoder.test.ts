import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadEncoder } from '@kbqa/paraphrase';
import { expect, it, onTestFinished, vi } from 'vitest';
import { open, train } from './index.js';

// The real package needs a pretrained model. This adviser has no opinion, and remembers only its encoder's name.
vi.mock('@kbqa/paraphrase', () => {
  const adviser = (name) => ({
    advise: async (_, scores) => scores.map((each) => each.map(() => 0)),
    toFiles: () => ({ 'encoder.txt': Buffer.from(name) }),
  });
  const encoderNameOf = (files) => Buffer.from(files['encoder.txt']).toString();
  return {
    encoderNameOf,
    loadEncoder: vi.fn(async (name) => name),
    trainAdviser: async (name) => adviser(name),
    openAdviser: async (files) => adviser(encoderNameOf(files)),
  };
});

it('retrains with the same encoder after a correction or a new predicate, but not for a new entity', async () => {
  const out = await mkdtemp(join(tmpdir(), 'kbqa-encoder-'));
  onTestFinished(() => rm(out, { recursive: true }));
  await writeFile(join(out, 'products.csv'), 'name,price\nChai,18\nIkura,31');
  const label = { question: 'price of chai', subject: 'product/Chai', path: ['price'], answers: [] };
  const quick = { questions: [label], settings: { generate: false }, epochs: 1, threads: 1 };
  (await train(join(out, 'products.csv'), { ...quick, encoder: 'tiny', out })).close();

  const model = await open(out, { threads: 1 });
  onTestFinished(() => model.close());
  await model.change({ add: [['product/Konbu', 'price', '6']] });
  expect(loadEncoder).toHaveBeenCalledTimes(1);
  await model.change({ add: [['product/Konbu', 'colour', 'green']] });
  await model.correct([{ ...label, question: 'cost of chai' }]);
  expect(loadEncoder.mock.calls.map(([name]) => name)).toEqual(['tiny', 'tiny', 'tiny']);
});
