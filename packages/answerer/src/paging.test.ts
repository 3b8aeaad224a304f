import { KbIndex, XSD } from '@kbqa/kb-index';
import { expect, it } from 'vitest';
import { ReadingResolver, turnPage } from './index.js';

const ORDERS = 1200;
const kb = KbIndex.from([
  ['Chai', 'stock', { text: '10115', datatype: `${XSD}integer` }],
  ...Array.from({ length: ORDERS }, (_, order) => [`order ${order}`, 'postcode', { text: '10115' }]),
]);

async function answerAboutPostcode() {
  const [subject] = kb.reach({ subject: kb.entity('order 0'), path: ['postcode'] });
  const proposal = { subject, path: ['^postcode'], kind: 'values', probability: 1 };
  const [readings] = await new ReadingResolver(kb).resolve([[proposal]]);
  return { status: 'answered', answers: readings[0].answers, readings };
}

it('pages through the answers about a literal whose text another literal has too', async () => {
  const answer = await answerAboutPostcode();
  await turnPage([answer], { limit: Infinity }, kb);
  expect(answer.answers).toHaveLength(ORDERS);
});

it.each([{ offset: -1 }, { offset: 0.5 }, { limit: 0 }, { limit: 1.5 }])(
  'refuses the page %j',
  async (page) => {
    await expect(turnPage([await answerAboutPostcode()], page, kb)).rejects.toThrow('A page needs');
  },
);
