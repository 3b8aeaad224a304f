import { KbIndex } from '@kbqa/kb-index';
import { expect, it } from 'vitest';
import { overviewOf, Trust } from './index.js';

const atItsWord = Trust.uncalibrated({ coefficients: [1], intercept: 0 });

/** Knows just these questions, each with the subject and predicate that it reads into it. */
const knowing = (readings) => ({
  askMany: async (questions) =>
    questions.map((question) => {
      const [id, predicate, name = 'something'] = readings[question] ?? [];
      return {
        status: id ? 'answered' : 'declined',
        answers: [{ name }],
        readings: [{ subject: { id }, path: [predicate] }],
      };
    }),
});

it('gives as examples only questions that are answered as they were meant', async () => {
  const kb = KbIndex.from([
    ['Alien', 'directedBy', 'Scott'],
    ['Heat', 'film/film/genres', 'crime'],
    ['Jaws', 'budget', '9'],
    ['Rope', 'year', '1948'],
    ['Up', 'title', 'Up'],
  ]);
  const answerer = knowing({
    'what is Alien directed by?': ['Alien', 'directedBy'],
    'what are the genres of Heat?': ['Heat', 'film/film/genres'],
    'what is the budget of Jaws?': ['Jaws', 'year'],
    'what is the title of Up?': ['Up', 'title', 'Up'],
  });
  expect(await overviewOf(answerer, kb, atItsWord)).toMatchObject({
    facts: 5,
    examples: ['what is Alien directed by?', 'what are the genres of Heat?'],
    errorRates: [],
    uncertified: expect.stringContaining('at least 59 more'),
  });
});

it('lists the error rates that buy coverage, each as `thresholdFor` certifies it', () => {
  const outcomes = Array.from({ length: 2000 }, (_, at) => ({
    confidence: 1 - at / 2000,
    right: at < 1000 || at % 4 > 0,
  }));
  const trust = atItsWord.certifiedBy(outcomes, 2500);
  const { errorRates, uncertified } = trust.tradeOff();
  expect([uncertified, errorRates[0].maxError, errorRates.at(-1).maxError]).toEqual([null, 0.005, 0.15]);
  expect([trust.coverageAt(0.75), atItsWord.coverageAt(0.75)]).toEqual([501 / 2500, null]);
  for (const { maxError, threshold, coverage } of errorRates) {
    expect(threshold).toBe(trust.thresholdFor(maxError));
    expect(coverage).toBe(outcomes.filter(({ confidence }) => confidence >= threshold).length / 2500);
  }
});
