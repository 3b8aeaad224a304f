import { PassThrough, Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { KbIndex } from '@kbqa/kb-index';
import { expect, it } from 'vitest';
import { interview } from './interview.js';

const kb = KbIndex.from([
  ['Chai', 'supplier', 'Exotic Liquids'],
  ['Chai', 'price', '18'],
]);
const supplier = {
  subject: { id: 'Chai' },
  path: ['supplier'],
  label: 'Chai → supplier',
  answers: [],
  total: 0,
};
const model = { kb, ask: async () => ({ status: 'declined', confidence: 0.1, readings: [supplier] }) };

async function reply(replies) {
  const [kept, output] = [[], new PassThrough()];
  const keep = async ({ subject, path }) => kept.push([subject, ...path].join(' '));
  await interview(model, ['chai, how dear?', 'chai, from whom?'], {
    input: Readable.from([replies]),
    output,
    keep,
  });
  return { kept, shown: await text(output.end()) };
}

it.each([
  ['a number', '1\n', ['Chai supplier']],
  ['an answer', 'exotic liquids\n= 18\n', ['Chai supplier', 'Chai price']],
  ['another predicate', 'p\n2\n', ['Chai price']],
  ['a skip and a decline', '\nd\n', ['']],
  ['a quit', 'q\n1\n', []],
])('takes %s', async (_, replies, kept) => {
  expect(await reply(replies)).toMatchObject({ kept });
});

it('asks again after a reply that fits nothing', async () => {
  const { kept, shown } = await reply('18\nnobody\n1\n');
  expect(shown).toMatch(/type "= 18".*No path from a name/s);
  expect(kept).toEqual(['Chai supplier']);
});
