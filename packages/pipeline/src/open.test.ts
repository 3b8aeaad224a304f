import { readdirSync, readFileSync } from 'node:fs';
import { createKernels } from '@kbqa/simd-kernels';
import { expect, it, vi } from 'vitest';
import { openModel } from './open.js';

vi.mock('@kbqa/keqa', () => {
  throw new Error('KEQA was loaded.');
});

it('opens and asks a default model without loading KEQA', async () => {
  const folder = new URL('../fixtures/format-1/', import.meta.url);
  const files = Object.fromEntries(
    readdirSync(folder).map((name) => [name, readFileSync(new URL(name, folder))]),
  );
  const model = await openModel(files, { kernels: await createKernels() });
  const [{ question, status }] = JSON.parse(files['answers.json']);
  expect(await model.ask(question)).toMatchObject({ status });
});
