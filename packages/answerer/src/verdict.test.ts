import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { agreeingProbability, decide } from './index.js';

const value = (id) => ({ id, name: id });
const reading = (subject, predicate, probability, ...answers) => ({
  subject: value(subject),
  path: [predicate],
  probability,
  sparql: '',
  kind: 'values',
  answers: answers.map(value),
  total: answers.length,
  mention: { start: 11, end: 18 },
  label: `${subject} → ${predicate}`,
});
const evidence = (readings, more = {}) => ({
  question: 'capital of Georgia',
  readings,
  confidence: agreeingProbability(readings),
  calibrated: true,
  uncertainty: { model: 0.01, data: 0.1 },
  unexplained: [],
  unsupported: [],
  none: 1 - readings.reduce((sum, { probability }) => sum + probability, 0),
  namesEntity: readings.length > 0,
  ...more,
});

describe('decide', () => {
  it('answers at a confidence of 0.8 or more', () => {
    expect(decide(evidence([reading('ge', 'capital', 0.8, 'Tbilisi')]))).toMatchObject({
      status: 'answered',
      answers: [value('Tbilisi')],
      doubt: null,
    });
    expect(decide(evidence([reading('ge', 'capital', 0.79, 'Tbilisi')]))).toMatchObject({
      status: 'declined',
      answers: [],
      doubt: 'low-confidence',
    });
  });

  it('says "not recorded", and never moves on to the next predicate', () => {
    const answer = decide(evidence([reading('al', 'discoverer', 0.9), reading('al', 'namer', 0.09, 'Davy')]));
    expect(answer).toMatchObject({
      status: 'declined',
      doubt: 'no-such-fact',
      confidence: 0.9,
      reason: 'That is not recorded: al → discoverer.',
    });
  });

  it('offers namesakes as rivals, even under a low threshold', () => {
    const answer = decide(
      evidence([reading('ge', 'capital', 0.5, 'Tbilisi'), reading('ga', 'capital', 0.48, 'Atlanta')]),
      0.3,
    );
    expect(answer).toMatchObject({
      status: 'ambiguous',
      doubt: 'ambiguous-entity',
      rivals: [0, 1],
      reason: '"Georgia" could mean more than one thing.',
    });
  });

  it.each([
    [0.7, 0.8, 'The confidence, 0.70, is below 0.80.'],
    [0.797, 0.8, 'The confidence, 0.797, is below 0.800.'],
    [0.9991, 0.9994, 'The confidence, 0.9991, is below 0.9994.'],
  ])('shows that %d is below %d', (confidence, threshold, reason) => {
    expect(decide(evidence([reading('ge', 'capital', confidence, 'Tbilisi')]), threshold).reason).toBe(
      reason,
    );
  });

  it('gives a true reason for a tie that is above a low threshold', () => {
    const tie = (probability) =>
      evidence([reading('ge', 'area', probability, '69700'), reading('ge', 'rank', probability, '119')]);
    expect(decide(tie(0.3), 0.1)).toMatchObject({
      doubt: 'low-confidence',
      reason: 'Another reading is nearly as likely as the best.',
    });
    expect(decide(tie(0.2), 0.1)).toMatchObject({
      doubt: 'no-such-fact',
      reason: 'The knowledge base has no such fact about ge.',
    });
  });

  it('tells a doubt about the predicate from one about the entity', () => {
    const readings = [reading('ge', 'area', 0.6, '69700'), reading('ge', 'population', 0.35, '3700000')];
    expect(decide(evidence(readings)).doubt).toBe('ambiguous-predicate');
  });

  it('does not count readings with the same known answers as rivals', () => {
    expect(
      decide(evidence([reading('ge', 'capital', 0.5, 'Tbilisi'), reading('ge', 'seat', 0.49, 'Tbilisi')]))
        .status,
    ).toBe('answered');
    expect(decide(evidence([reading('ge', 'capital', 0.5), reading('ge', 'seat', 0.49)])).status).toBe(
      'ambiguous',
    );
  });

  it('names the word that makes a question unsupported, however sure the model is', () => {
    const answer = decide(
      evidence([reading('tx', '^state', 1, 'Austin', 'Dallas')], { unsupported: ['largest'] }),
    );
    expect(answer).toMatchObject({
      doubt: 'unsupported-question',
      answerable: false,
      reason: expect.stringContaining('"largest"'),
    });
  });

  it.each([
    [{ namesEntity: false }, 'no-entity'],
    [{ namesEntity: false, unsupported: ['most'] }, 'unsupported-question'],
    [{}, 'no-such-fact'],
    [{ uncertainty: { model: 0.4, data: 0.2 } }, 'unfamiliar-question'],
  ])('finds the cause when "none of these" wins: %o', (more, doubt) => {
    expect(decide(evidence([reading('ge', 'capital', 0.1, 'Tbilisi')], more)).doubt).toBe(doubt);
  });

  it('answers exactly the answerable questions that reach the threshold', () => {
    const chance = fc.double({ min: 0, max: 1, noNaN: true });
    const readings = fc
      .array(fc.tuple(fc.constantFrom('a', 'b'), chance, fc.subarray(['x', 'y'])), { maxLength: 3 })
      .map((all) =>
        all
          .map(([subject, p, answers], at) => reading(subject, `p${at}`, p / 3, ...answers))
          .sort((a, b) => b.probability - a.probability),
      );
    fc.assert(
      fc.property(readings, chance, chance, (all, confidence, threshold) => {
        const answer = decide(evidence(all, { confidence }), threshold);
        const answered = answer.answerable && confidence >= threshold;
        expect([
          answer.status === 'answered',
          answer.answers.length > 0,
          answer.doubt === null,
          answer.reason === null,
        ]).toEqual(Array(4).fill(answered));
      }),
      { seed: 1 },
    );
  });
});
