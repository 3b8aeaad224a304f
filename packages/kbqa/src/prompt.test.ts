import { PassThrough, Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { promptForQuestions } from './prompt.js';

it('takes a number as a pick only after an ambiguous question', async () => {
  const answerer = {
    ask: async (question, { reading }) => ({
      question,
      status: question === 'georgia' && !reading ? 'ambiguous' : 'answered',
      readings: reading ? [reading] : ['country', 'the same', 'state'],
      rivals: [0, 2],
    }),
  };
  const shown = [];
  const output = new PassThrough();
  await promptForQuestions(answerer, {
    input: Readable.from(['georgia\n\n3\n2\nparis\n1\n']),
    output,
    show: async ({ question, status, readings }) => void shown.push([question, status, readings[0]]),
  });
  expect(shown).toEqual([
    ['georgia', 'ambiguous', 'country'],
    ['georgia', 'answered', 'state'],
    ['paris', 'answered', 'country'],
    ['1', 'answered', 'country'],
  ]);
  expect((await text(output.end())).match(/Type a number from 1 to 2/g)).toHaveLength(2);
});
