import { readdirSync, readFileSync } from 'node:fs';
import { createKernels } from '@kbqa/simd-kernels';
import { expect, it } from 'vitest';
import { openModel, recipeOf } from './index.js';

// These files are what users have stored. Never write them again: add a folder for each new format.
const folder = new URL('../fixtures/format-1/', import.meta.url);
const files = Object.fromEntries(
  readdirSync(folder).map((name) => [name, readFileSync(new URL(name, folder))]),
);
const kernels = await createKernels();

it('opens a model of format 1, whole, and answers as it did when it was saved', async () => {
  const model = await openModel(files, { kernels });
  const saved = JSON.parse(files['answers.json']);
  expect(saved.map(({ status }) => status)).toEqual(expect.arrayContaining(['answered', 'declined']));
  for (const { question, status, answers, confidence } of saved) {
    expect(await model.ask(question)).toMatchObject({
      status,
      answers,
      confidence: expect.closeTo(confidence, 4),
    });
  }
  expect(recipeOf(files).train).toHaveLength(model.report.labelled);
});

it('refuses a later format, and says what to do', async () => {
  const later = Buffer.from(JSON.stringify({ ...JSON.parse(files['model.json']), version: 2 }));
  await expect(openModel({ ...files, 'model.json': later }, { kernels })).rejects.toThrow(
    /format 2.*Upgrade/,
  );
});

it('asks for the knowledge base where the files hold no facts', async () => {
  const rest = Object.fromEntries(Object.entries(files).filter(([name]) => name !== 'index.bin'));
  await expect(openModel(rest, { kernels })).rejects.toThrow('Pass the knowledge base');
});
