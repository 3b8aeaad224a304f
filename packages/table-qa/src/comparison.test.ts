import { expect, it } from 'vitest';
import { queryOf } from '../fixtures/plain-sheet.js';
import { findHints } from './hints.js';

const table = { header: ['Team', 'Wins'], rows: [3, 9, 5, 1].map((wins) => ['team', String(wins)]) };

it.each([
  ['which one has the most wins?', [1, 2, 1, 1]],
  ['who had the fewest wins in 1999?', [1, 1, 1, 2]],
  ['who has more wins than 3?', [1, 2, 2, 1]],
  ['who has at least three wins?', [2, 2, 2, 1]],
  ['who has at most 3 wins?', [2, 1, 1, 2]],
  ['whose wins are under 5?', [2, 1, 1, 2]],
  ['who has 5 wins?', [0, 0, 0, 0]],
])('marks the rows that meet "%s"', (question, fits) => {
  const hints = findHints(queryOf(question, table));
  expect(table.rows.map((_, row) => hints.row(row)[4])).toEqual(fits);
});
