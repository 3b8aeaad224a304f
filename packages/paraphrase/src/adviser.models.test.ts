import { expect, it } from 'vitest';
import { advised, syllabus } from '../fixtures/texas.js';
import { loadEncoder, openAdviser, trainAdviser } from './index.js';

it('recognises paraphrases with a pretrained encoder', async () => {
  const trained = await trainAdviser(await loadEncoder('Xenova/all-MiniLM-L6-v2'), syllabus);
  const opened = await openAdviser(trained.toFiles());
  expect((await advised(opened, 'how many people live in Texas', { area: -8 })).best).toBe('population');
  expect((await advised(opened, 'how many square miles is Texas', { capital: -8 })).best).toBe('area');
});
