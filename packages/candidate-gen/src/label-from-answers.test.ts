import { KbIndex } from '@kbqa/kb-index';
import { expect, it } from 'vitest';
import { labelFromAnswers } from './index.js';

const kb = KbIndex.from(
  [
    ['Annie Hall', 'director', 'allen'],
    ['Annie Hall', 'writer', 'allen'],
    ['Zelig', 'director', 'allen'],
    ['Jaws', 'director', 'spielberg'],
    ['Jaws', 'writer', 'benchley'],
    ['Jaws', 'year', '1975'],
    ['Zelig', 'year', '1983'],
  ],
  { allen: 'Woody Allen', spielberg: 'Steven Spielberg', benchley: 'Peter Benchley' },
);
const pair = (question, ...answers) => ({ question, subject: '', path: [], answers });
const meaningsOf = async (pairs, options) =>
  (await labelFromAnswers(kb, pairs, options)).map(({ subject, path }) => [subject, ...path].join(' '));

it('lets other questions of the same wording settle which of two paths is meant', async () => {
  const pairs = [
    pair('who wrote Annie Hall', 'allen'),
    pair('who made Annie Hall', 'allen'),
    pair('who wrote Jaws', 'peter benchley'),
    pair('who made Jaws', 'spielberg'),
  ];
  expect(await meaningsOf(pairs)).toEqual([
    'Annie Hall writer',
    'Annie Hall director',
    'Jaws writer',
    'Jaws director',
  ]);
});

it('finds chains up to the number of hops', async () => {
  const pairs = [pair('when did the others by the director of Annie Hall come out', '1983')];
  expect(await meaningsOf(pairs)).toEqual(['Annie Hall director ^director year']);
  expect(await meaningsOf(pairs, { hops: 2 })).toEqual(['']);
});

it('wants just the answers, no more and no fewer', async () => {
  const question = 'what did Woody Allen direct';
  expect(await meaningsOf([pair(question, 'Zelig', 'Annie Hall'), pair(question, 'Zelig', 'Jaws')])).toEqual([
    'allen ^director',
    '',
  ]);
});
