import fc from 'fast-check';
import { expect, it } from 'vitest';
import { sentencesOf, splitPassages, splitQuestion } from './index.js';

it('cuts any text into short passages that lose nothing', () => {
  const piece = fc.oneof(fc.constantFrom(' ', '. ', '\n', 'Word', '😀'), fc.string());
  fc.assert(
    fc.property(fc.array(piece, { size: 'medium' }), fc.integer({ min: 2, max: 80 }), (pieces, most) => {
      const text = pieces.join('');
      const passages = splitPassages(text, most);
      expect(passages.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
      for (const passage of passages) expect([...passage].length).toBeLessThanOrEqual(most);
    }),
    { seed: 1 },
  );
});

it('ends no sentence at an initial, an abbreviation or a step number', () => {
  expect(sentencesOf('1. Ask Ada K. Byron, e.g. By post. Now press B. Then wait.')).toEqual([
    '1. Ask Ada K. Byron, e.g. By post. ',
    'Now press B. ',
    'Then wait.',
  ]);
});

it.each([
  [
    'How do I descale it and how long is the warranty?',
    ['How do I descale it?', 'how long is the warranty?'],
  ],
  ['What is Eco mode and how do I turn it on?', ['What is Eco mode?', 'how do I turn Eco mode on?']],
  [
    'How do I connect to Calibre? Can I turn it off?',
    ['How do I connect to Calibre?', 'Can I turn Calibre off?'],
  ],
  ['How do I turn it on and how do I dim it?', ['How do I turn it on?', 'how do I dim it?']],
  ['What does it need and which chip does it use?', ['What does it need?', 'which chip does it use?']],
  [
    'How long does the battery last in Eco mode and how do I charge it?',
    ['How long does the battery last in Eco mode?', 'how do I charge the battery?'],
  ],
  ['How many can I connect and where do they go?', ['How many can I connect?', 'where do they go?']],
  [
    'When should the filter be changed? Can I wash it?',
    ['When should the filter be changed?', 'Can I wash the filter?'],
  ],
  [
    'How does the remote talk to the TV? Can I reset it?',
    ['How does the remote talk to the TV?', 'Can I reset it?'],
  ],
  ['How do I set the date and time?', ['How do I set the date and time?']],
  ['The lamp flickers and what should I do?', ['The lamp flickers and what should I do?']],
  [
    'Why does it beep at night and when the lid is open?',
    ['Why does it beep at night and when the lid is open?'],
  ],
])('splits "%s"', (question, parts) => {
  expect(splitQuestion(question)).toEqual(parts);
});
