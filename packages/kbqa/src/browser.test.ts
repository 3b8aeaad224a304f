import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readFolder, writeFolder } from '@kbqa/answerer/node';
import { PRESETS } from '@kbqa/pipeline';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { InputError, openUrl } from './browser.js';
import { open, train } from './index.js';

const SITE = 'http://shop.test';
const QUESTIONS = ['what is the price of chai?', 'who supplies ikura?', 'what colour is tofu?'];
const root = await mkdtemp(join(tmpdir(), 'kbqa-browser-'));

beforeAll(async () => {
  vi.stubGlobal('fetch', async ({ url }) => new Response(await readFile(join(root, new URL(url).pathname))));
  const facts = join(root, 'facts.tsv');
  await writeFile(facts, 'Chai\tprice\t18\nChai\tsupplier\tExotic Liquids\nIkura\tsupplier\tTokyo Traders');
  const questions = [{ question: QUESTIONS[0], subject: 'Chai', path: ['price'], answers: ['18'] }];
  const quick = { questions, settings: { generate: false }, epochs: 1, threads: 1 };
  for (const preset of Object.keys(PRESETS)) {
    (await train([facts], { ...quick, preset, out: join(root, preset) })).close();
  }
});

afterAll(() => rm(root, { recursive: true }));

it.each(Object.keys(PRESETS))(
  'opens a model of the %s preset by URL, and answers as from the folder',
  async (preset) => {
    const [fetched, local] = [await openUrl(`${SITE}/${preset}`), await open(join(root, preset))];
    const answers = await fetched.askMany(QUESTIONS);
    expect(answers[0].readings[0].subject.name).toBe('Chai');
    expect(answers).toEqual(await local.askMany(QUESTIONS));
    local.close();
  },
);

const advised = (file) => Buffer.from(JSON.stringify({ ...JSON.parse(Buffer.from(file)), advised: true }));

it.each([
  ['manuals', () => ({ kind: 'manual', files: {} })],
  ['an index', ({ files }) => ({ kind: 'index', files: { 'index.bin': files['index.bin'] } })],
  [
    'a SPARQL endpoint',
    ({ kind, files }) => {
      delete files['index.bin'];
      return { kind, files: { ...files, 'endpoint.json': Buffer.from('{}') } };
    },
  ],
  [
    'a sentence encoder',
    ({ kind, files }) => ({ kind, files: { ...files, 'model.json': advised(files['model.json']) } }),
  ],
])('refuses a folder by URL, and names %s as the cause', async (cause, alter) => {
  await writeFolder(join(root, 'altered'), alter(await readFolder(join(root, 'default'))));
  const opening = openUrl(`${SITE}/altered`);
  await expect(opening).rejects.toThrow(InputError);
  await expect(opening).rejects.toThrow(cause);
});
