import { createRandom } from '@kbqa/training';
import { expect, it } from 'vitest';
import { improves } from './held-out.js';
import { writeQuestions } from './write-questions.js';

const topicsOf = (passages) =>
  writeQuestions(
    passages.map((passage, owner) => ({ owner, ...passage })),
    createRandom(1),
  );

it('asks about headings, goals, conditions and names', () => {
  const topics = topicsOf([
    {
      heading: '2.1 Changing the filter',
      text: 'You can change your cartridge. If the lamp blinks, select Eco Mode.',
    },
  ]);
  const phrases = ['change the filter', 'change my cartridge', 'the lamp blinks', 'Eco Mode'];
  expect(topics).toHaveLength(phrases.length);
  topics.forEach(({ questions }, at) =>
    questions.forEach((question) => expect(question).toContain(phrases[at])),
  );
});

it('gives a topic all the passages that have it, and drops one that is everywhere', () => {
  const text = (name) => `Then select ${name} and Menu.`;
  const topics = topicsOf(
    ['Timer', 'Timer', 'Clock', 'Alarm'].map((name) => ({ heading: '', text: text(name) })),
  );
  const about = (name) =>
    topics.filter(
      ({ questions }) => new RegExp(`${name}(?! and)`).test(questions[0]) && !questions[0].startsWith('Then'),
    );
  expect(about('Timer').map(({ relevant }) => relevant)).toEqual([[0, 1]]);
  expect(about('Menu')).toEqual([]);
});

it('lets a sentence stand for a question in another language', () => {
  expect(topicsOf([{ heading: '', text: '每周清洁滤网。' }])).toEqual([
    { questions: ['每周清洁滤网。'], relevant: [0] },
  ]);
});

it('keeps a result only if the encoder gains and the whole search does not lose', () => {
  const before = { dense: 0.6, fused: 0.8 };
  const results = [
    [0.7, 0.8],
    [0.6, 0.9],
    [0.7, 0.7],
  ].map(([dense, fused]) => improves(before, { dense, fused }));
  expect(results).toEqual([true, false, false]);
});
