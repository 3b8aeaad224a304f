import { expect, it } from 'vitest';
import { hyphenJoiner } from './hyphens.js';

it.each([
  ['use \\th', 'anks here', 'use \\thanks here'],
  ['set max_sp', 'eed now', 'set max_speed now'],
  ['use \\thanks', 'here', 'use \\thanks here'],
  ['use \\thanks', '(twice)', 'use \\thanks (twice)'],
  ['max sp', 'eed', 'max sp eed'],
])('mends a name from code that the document has whole: %s', (before, after, joined) => {
  expect(hyphenJoiner(() => 'See \\thanks, max_speed and speed.')(before, after)).toBe(joined);
});
