import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, expect, it } from 'vitest';
import { addPending, clearPending, readPending } from './corrections.js';

let folder;
beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), 'kbqa-corrections-'));
  return () => rm(folder, { recursive: true });
});

const correction = (question) => ({ question, subject: '', path: [], answers: [] });
const add = (question) => addPending(folder, [correction(question)]);
const questionsOf = (corrections) => corrections.map(({ question }) => question);
const numbers = Array.from({ length: 60 }, (_, at) => String(at));

it('keeps concurrent corrections in the order in which they were given', async () => {
  await Promise.all(numbers.map(add));
  expect(questionsOf(await readPending(folder))).toEqual(numbers);
});

it('loses and repeats none while a trainer clears what it has learned', async () => {
  const learned = [];
  let isAdding = true;
  const adding = (async () => {
    for (const number of numbers) await add(number);
    isAdding = false;
  })();
  while (isAdding) {
    const pending = await readPending(folder);
    learned.push(...pending);
    await clearPending(pending);
  }
  await adding;
  expect(questionsOf([...learned, ...(await readPending(folder))]).sort()).toEqual(numbers.toSorted());
});

it('keeps a correction that is given again during training', async () => {
  await add('again');
  const learned = await readPending(folder);
  await add('again');
  await clearPending(learned);
  expect(questionsOf(await readPending(folder))).toEqual(['again']);
});

it('passes over a write that was cut short', async () => {
  await add('whole');
  await writeFile(join(folder, 'kbqa.pending-corrections/1.json.partial'), '{"vers');
  expect(questionsOf(await readPending(folder))).toEqual(['whole']);
});

it.each([
  ['{"vers', /json: These corrections are damaged/],
  ['{"version":2}', /json: Another version/],
])('names a file that holds %s', async (content, message) => {
  await add('whole');
  await writeFile(join(folder, 'kbqa.pending-corrections/1.json'), content);
  await expect(readPending(folder)).rejects.toThrow(message);
});
