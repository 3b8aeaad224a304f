import fc from 'fast-check';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { describe, expect, test } from 'vitest';
import reference from '../fixtures/reference.json';
import { seededGenerator } from './generator.js';
import { certifyGroups, certifyThreshold } from './index.js';

const ranked = (count, wrong = []) =>
  Array.from({ length: count }, (_, place) => ({
    confidence: 1 - place / count,
    right: !wrong.includes(place),
  }));
const atFivePercent = (outcomes, options) => certifyThreshold(outcomes, { maxError: 0.05, ...options });

/** `doubt` is one minus the confidence, and is uniform. */
function simulate(generator, count, chanceOfError) {
  const doubts = Float64Array.from({ length: count }, () => uniformFloat64(generator)).sort();
  return Array.from(doubts, (doubt) => ({
    confidence: 1 - doubt,
    right: uniformFloat64(generator) >= chanceOfError(doubt),
  }));
}

function trueRisk(chanceOfError, threshold) {
  let sum = 0;
  for (let step = 0.5; step < 500; step++) sum += chanceOfError(((1 - threshold) * step) / 500);
  return sum / 500;
}

test('certifies 5% from 59 right answers, and not from 58', () => {
  expect(atFivePercent(ranked(59))).toMatchObject({ certified: true, answered: 59, errors: 0 });
  expect(atFivePercent(ranked(58))).toEqual({ certified: false, moreNeeded: 1, lowestCertifiable: 0.051 });
  expect(atFivePercent([])).toEqual({ certified: false, moreNeeded: 59, lowestCertifiable: null });
});

test.each([0, 58, 92])('certifies 5% from 93 answers with the one at place %d wrong', (place) => {
  expect(atFivePercent(ranked(93, [place]))).toMatchObject({ certified: true, answered: 93, errors: 1 });
});

test('counts the labelled questions that could not be answered in what is still needed', () => {
  expect(atFivePercent(ranked(80, [3])).moreNeeded).toBe(13);
  expect(atFivePercent(ranked(80, [3]), { total: 160 }).moreNeeded).toBe(26);
});

test('survives wrong labels at the very top', () => {
  expect(atFivePercent(ranked(2000, [0, 1, 2, 3, 4, 5, 6, 7]))).toMatchObject({
    certified: true,
    answered: 2000,
  });
});

test('certifies the sure part of a ranking that is mostly wrong', () => {
  const outcomes = ranked(6000).map((outcome, place) => ({ ...outcome, right: place < 600 }));
  expect(atFivePercent(outcomes).answered).toBeGreaterThan(600);
});

test("finds MAPIE's threshold on a grid of confidences", () => {
  const { confidences, right, threshold } = reference.riskControl;
  const outcomes = confidences.map((confidence, row) => ({ confidence, right: right[row] === 1 }));
  expect(atFivePercent(outcomes).answered).toBe(
    confidences.filter((confidence) => confidence >= threshold).length,
  );
});

test('what it reports is true of the outcomes, ties included', () => {
  const outcome = fc.record({ confidence: fc.nat(20).map((n) => n / 20), right: fc.nat(9).map(Boolean) });
  const samples = fc.array(outcome, { maxLength: 300, size: 'max' });
  fc.assert(
    fc.property(samples, fc.constantFrom(0.05, 0.1, 0.3), (outcomes, maxError) => {
      const result = certifyThreshold(outcomes, { maxError });
      expect(certifyThreshold(outcomes.toReversed(), { maxError })).toEqual(result);
      if (result.certified) {
        const answered = outcomes.filter(({ confidence }) => confidence >= result.threshold);
        expect([result.answered, result.errors]).toEqual([
          answered.length,
          answered.filter(({ right }) => !right).length,
        ]);
        return;
      }
      if (result.lowestCertifiable !== null) {
        expect(certifyThreshold(outcomes, { maxError: result.lowestCertifiable }).certified).toBe(true);
      }
      const tooFew = Array.from({ length: result.moreNeeded - 1 }, (_, place) => ({
        confidence: 2 + place,
        right: true,
      }));
      expect(certifyThreshold([...outcomes, ...tooFew], { maxError }).certified).toBe(false);
    }),
    { seed: 1, numRuns: 200 },
  );
});

describe.each([
  ['just too high everywhere', () => 0.0501],
  ['slowly rising through the limit', (doubt) => 0.04 + 0.04 * doubt],
  ['steeply rising', (doubt) => 0.007 + 0.9 * doubt ** 7],
  ['highest at both ends', (doubt) => 0.02 + 0.4 * (doubt - 0.5) ** 2],
])('when the error is %s', (_, chanceOfError) => {
  test.each([70, 700, 2500])('at most one in twenty certificates from %d outcomes are false', (count) => {
    const generator = seededGenerator(count);
    const runs = 400;
    let broken = 0;
    for (let run = 0; run < runs; run++) {
      const result = atFivePercent(simulate(generator, count, chanceOfError));
      if (result.certified && trueRisk(chanceOfError, result.threshold) > 0.05) broken++;
    }
    expect(broken / runs).toBeLessThan(0.05 + 2.5 * Math.sqrt((0.05 * 0.95) / runs));
  });
});

test.each([
  [0.05, 0.84],
  [0.02, 0.65],
])('at %d, a good ranking with noisy labels is nearly always answered as far as %d', (maxError, coverage) => {
  const generator = seededGenerator(1);
  const samples = Array.from({ length: 40 }, () =>
    simulate(generator, 6000, (doubt) => 0.007 + 0.9 * doubt ** 7),
  );
  const reached = samples.filter(
    (outcomes) => certifyThreshold(outcomes, { maxError }).answered >= coverage * 6000,
  );
  expect(reached.length).toBeGreaterThanOrEqual(36);
});

test('groups share the budget, so two need 72 each', () => {
  const group = (name, count) => ranked(count).map((outcome) => ({ ...outcome, group: name }));
  const certificates = certifyGroups([...group('__proto__', 72), ...group('films', 71)], { maxError: 0.05 });
  expect(Object.entries(certificates)).toMatchObject([
    ['__proto__', { certified: true }],
    ['films', { certified: false, moreNeeded: 1 }],
  ]);
});

test.each([0, 1, 5, NaN, 1e-30])('refuses a maxError of %d', (maxError) => {
  expect(() => certifyThreshold(ranked(10), { maxError })).toThrow(/maxError/);
});
