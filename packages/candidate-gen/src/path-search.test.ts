import { expect, it } from 'vitest';
import { givesAnswers } from './index.js';

const [paris, otherParis, rome] = [
  ['q1', 'Paris'],
  ['q2', 'Paris'],
  ['q3', 'Rome'],
].map(([id, name]) => ({ id, name }));

it.each([
  [[paris, rome], ['rome', 'Paris'], true],
  [[paris, rome], ['q1', 'Rome'], true],
  [[paris, otherParis], ['q1', 'q2'], true],
  [[paris, otherParis], ['Paris', 'Rome'], false],
  [[paris], ['Paris', 'Rome'], false],
])('pairs each value with an answer of its own, in case %#', (values, answers, expected) => {
  expect(givesAnswers(values, answers)).toBe(expected);
});
