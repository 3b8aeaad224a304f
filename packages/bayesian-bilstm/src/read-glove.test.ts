import { expect, it } from 'vitest';
import { readGlove, Vocabulary } from './fused.js';

const vocabulary = new Vocabulary(['cat', 'dog', 'owl']);

it.each([
  ['a clean file', ['cat 1 2', 'emu 9 9', 'dog -0.5 4e0']],
  ['a mark, a header, tabs and blank lines', ['\uFEFF3 2\r', 'cat\t1\t2 \r', '', 'dog -0.5  4\r']],
  ['capitals', ['Cat 7 7', 'cat 1 2', 'Dog -0.5 4', 'DOG 8 8', 'cat 6 6']],
  ['words with spaces', ['cat 1 2', '. . . 9 9', 'dog -0.5 4']],
])('reads %s', async (_, lines) => {
  const { dimension, values, found } = await readGlove(ReadableStream.from(lines), vocabulary);
  expect({ dimension, found }).toEqual({ dimension: 2, found: new Set([3, 4]) });
  expect([...values.subarray(6)]).toEqual([1, 2, -0.5, 4, 0, 0]);
});

it.each([
  [['cat 1 2', '', 'emu 1'], 'Line 3 has 1 numbers, but the lines before it have 2'],
  [['cat 1 2', 'emu 1 2 3'], 'Line 2 has 3 numbers'],
  [['cat 1 2', 'dog 1 0,5'], 'Line 2 has "0,5" where a number should be'],
  [['some other file'], 'Line 1 has "other"'],
  [['cat,1,2'], 'Line 1 must be a word and its numbers'],
  [[''], 'no word vectors'],
])('refuses %j', async (lines, message) => {
  await expect(readGlove(lines, vocabulary)).rejects.toThrow(message);
});
