import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ENCODER } from '../test/letter-encoder.js';
import { ManualQa } from './index.js';

const folder = join(import.meta.dirname, '../fixtures/format-1');
const files = Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));

it('opens a manual of format 1, and would still store the same terms and vectors', async () => {
  const manual = await ManualQa.fromFiles(files, { encoder: ENCODER });
  expect(await manual.ask('How do I descale the kettle?')).toMatchObject({
    items: ['Fill it with vinegar.', 'Boil it.'],
    warnings: ['WARNING: Let it cool first.'],
    calibrated: true,
  });
  expect((await manual.ask('What is the volume of the Maxi?')).text).toBe('2 l');

  const rebuilt = (await manual.rebuild({ encoder: ENCODER })).toFiles();
  for (const name of ['passages.json', 'passages.bin', 'vectors.bin'])
    expect(Buffer.from(rebuilt[name])).toEqual(files[name]);
});

it.each(['manual.json', 'passages.json'])('refuses a later format of %s', async (name) => {
  const later = JSON.stringify({ ...JSON.parse(files[name].toString()), version: 2 });
  await expect(ManualQa.fromFiles({ ...files, [name]: Buffer.from(later) })).rejects.toThrow(/Upgrade/);
});
