import { KbIndex } from '@kbqa/kb-index';
import { expect, it } from 'vitest';
import { checkCorrection } from './check-correction.js';

const kb = KbIndex.from([
  ['Chai', 'supplier', 'Exotic'],
  ['Chai', 'price', null],
  ['Tofu', 'price', '23'],
  ['Exotic', 'city', 'London'],
]);
const ask = async (question) => ({
  readings: question.includes('chia') ? [{ subject: { id: 'Chai' } }] : [],
});
const check = (label) =>
  checkCorrection(
    { question: 'where is chai from', subject: '', path: [], answers: [], ...label },
    { kb, ask },
  );

it.each([
  ['a question to decline', {}],
  ['a chain', { subject: 'Chai', path: ['supplier', 'city'], answers: ['london'] }],
  ['a value that is not recorded', { subject: 'Chai', path: ['price'] }],
  ['a description', { subject: 'Chai' }],
  [
    'a name that the model finds through a typo',
    { question: 'source of chia', subject: 'Chai', path: ['supplier'] },
  ],
])('takes %s', (_, label) => expect(check(label)).resolves.toMatchObject(label));

it('finds the subject and path behind answers', async () => {
  expect(await check({ answers: ['London'] })).toMatchObject({ subject: 'Chai', path: ['supplier', 'city'] });
});

it.each([
  [{ answers: ['23'] }, /No path from a name/],
  [{ subject: 'Tea', path: ['price'] }, /subject is not in the knowledge base: "Tea"/],
  [{ subject: 'Chai', path: ['colour'] }, /predicate is not in the knowledge base: "colour"/],
  [{ path: ['price'] }, /needs the id of its subject/],
  [{ subject: 'Tofu', path: ['price'] }, /does not name Tofu/],
  [{ subject: 'Chai', path: ['city'] }, /no fact about Chai along "city"/],
  [{ subject: 'Chai', path: ['supplier'], answers: ['London'] }, /gives other answers/],
  [{ subject: 'Chai', path: Array(4).fill('city') }, /at most 3 steps/],
  [{ question: 'chai '.repeat(101) }, /100 words/],
])('refuses %j', (label, message) => expect(check(label)).rejects.toThrow(message));
