import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { gate } from '../test/start.js';
import { QuestionQueue } from './question-queue.js';

function echoing(before = () => undefined) {
  const batches = [];
  async function askMany(questions, { maxError }) {
    batches.push(questions);
    await before(questions);
    if (questions.includes('bad')) throw new Error('bad');
    return questions.map((question) => `${question} at ${maxError}`);
  }
  return { batches, queue: new QuestionQueue({ askMany }, 10_000, () => undefined) };
}

it('starts a lone question in the same turn of the event loop', async () => {
  const { batches, queue } = echoing();
  void queue.ask(['a'], {});
  await nextTurn();
  expect(batches).toEqual([['a']]);
});

it('batches the questions that share their options, and lets the others in between batches', async () => {
  const { batches, queue } = echoing();
  const many = Array.from({ length: 300 }, () => queue.ask(['a'], {}));
  await Promise.all([...many, queue.ask(['b'], { maxError: 0.1 })]);
  expect(batches.map(({ length }) => length)).toEqual([256, 1, 44]);
});

it('makes smaller batches of long questions', async () => {
  const { batches, queue } = echoing();
  await queue.ask(Array(50).fill('x'.repeat(1000)), {});
  expect(batches.map(({ length }) => length)).toEqual([20, 20, 10]);
});

it('answers others while one batch waits on a slow store', async () => {
  const store = gate();
  const { queue } = echoing(([question]) => question === 'slow' && store.pass());
  const slow = queue.ask(['slow'], {});
  await store.entered;
  expect(await queue.ask(['quick'], { maxError: 0.1 })).toEqual(['quick at 0.1']);
  store.open();
  await slow;
});

it('gives each request its own answers in order, and fails only the bad ones', () => {
  const request = fc.record({
    size: fc.oneof(fc.nat(3), fc.nat(600)),
    isBad: fc.boolean(),
    maxError: fc.constantFrom(0.1, 0.2),
  });
  const property = fc.asyncProperty(fc.array(request, { maxLength: 12 }), async (requests) => {
    const { queue } = echoing();
    const checks = requests.map(async ({ size, isBad, maxError }, number) => {
      const questions = Array.from({ length: size }, (_, at) => `${number}.${at}`);
      const outcome = await queue.ask(isBad ? [...questions, 'bad'] : questions, { maxError }).catch(String);
      expect(outcome).toEqual(
        isBad ? 'Error: bad' : questions.map((question) => `${question} at ${maxError}`),
      );
    });
    await Promise.all(checks);
    await expect.poll(() => queue.waiting, { interval: 1 }).toBe(0);
  });
  return fc.assert(property, { seed: 1, numRuns: 40 });
});
