import { expect, it } from 'vitest';
import { formatAnswer } from './format-answer.js';

const answered = {
  status: 'answered',
  answers: [{ name: 'Exotic Liquids' }],
  confidence: 0.971,
  calibrated: true,
  readings: [{ label: 'Chai → supplier' }],
};

it('shows the answer, its confidence and its reading', () => {
  expect(formatAnswer(answered)).toBe(
    '  Exotic Liquids                          confidence 0.97\n  Chai → supplier',
  );
});

it('gives every value, marks a confidence that is not calibrated, and never rounds up to certainty', () => {
  const answers = [{ name: 'One' }, { name: 'Two\x1b[2J' }];
  expect(formatAnswer({ ...answered, answers, confidence: 0.999, calibrated: false }).split('\n')).toEqual([
    expect.stringMatching(/^ {2}One +confidence 0\.99 \(not calibrated\)$/),
    '  Two\\u001b[2J',
    '  Chai → supplier',
  ]);
});

it('numbers the rivals only', () => {
  const readings = [{ label: 'A' }, { label: 'B' }, { label: 'C' }];
  const ambiguous = { status: 'ambiguous', reason: 'Which?', readings, rivals: [0, 2] };
  expect(formatAnswer(ambiguous)).toBe('  Which?\n  1. A\n  2. C');
});

it('says why there is no answer', () => {
  const declined = { status: 'declined', reason: 'The question is empty.' };
  expect(formatAnswer(declined)).toBe('  No answer: the question is empty.');
});

it('lists a description under its subject, with each predicate once', () => {
  const answers = ['price: 18', 'tag: tea', 'tag: hot: very'].map((name) => ({ name }));
  const readings = [{ kind: 'description', subject: { name: 'Chai' } }];
  expect(formatAnswer({ ...answered, answers, readings }).split('\n')).toEqual([
    expect.stringMatching(/^ {2}Chai +confidence/),
    '    price: 18',
    '    tag: tea',
    '         hot: very',
  ]);
});
