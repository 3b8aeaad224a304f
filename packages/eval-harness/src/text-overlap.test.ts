import { expect, test } from 'vitest';
import references from '../fixtures/text-overlap.json';
import { exactMatch, ndcgAt, rougeL, tokenF1 } from './index.js';

test.each(references)('scores %j against %j as Python does', (text, reference, rouge, f1, exact) => {
  expect(rougeL(text, reference)).toBeCloseTo(rouge, 12);
  expect(tokenF1(text, reference)).toBeCloseTo(f1, 12);
  expect(exactMatch(text, reference)).toBe(exact);
});

test.each([
  ['Нажмите кнопку питания', 'нажмите кнопку', 0.8],
  ['按住电源键', '按电源', 0.75],
  ['बटन दबाएँ', 'बटन छोड़ें', 0.5],
  ['cafe\u0301', 'café', 1],
])('ROUGE-L reads %s', (text, reference, score) => {
  expect(rougeL(text, reference)).toBeCloseTo(score, 12);
});

test('nDCG discounts by place, stops at k, and counts a repeated id once', () => {
  const second = 1 / Math.log2(3);
  expect(ndcgAt(10, ['x', 'a', 'b'], ['a', 'b'])).toBeCloseTo((second + 0.5) / (1 + second), 12);
  expect(ndcgAt(2, ['x', 'y', 'a'], ['a'])).toBe(0);
  expect(ndcgAt(1, ['a'], ['a', 'b'])).toBe(1);
  expect(ndcgAt(10, ['a', 'a', 'b'], ['a', 'b', 'b'])).toBe(1);
  expect(ndcgAt(10, ['a'], [])).toBe(0);
});
