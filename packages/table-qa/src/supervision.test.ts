import { createRandom } from '@kbqa/training';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { queryOf } from '../fixtures/plain-sheet.js';
import { findHints } from './hints.js';
import { samplePiece } from './sample-piece.js';
import { supervise } from './supervision.js';
import type { Cell } from './table.js';

const table = {
  header: ['Place', 'Country', 'Wins', 'Crowd'],
  rows: [
    ['1st', 'Perú', '3', '1,200'],
    ['2nd', 'Chile', '9', '3'],
    ['3rd', 'New Zealand', '3', '800'],
    ['4th', 'Ghana', '1', '950'],
  ],
};

describe('an answer', () => {
  it.each([
    [
      'who played?',
      ['peru', 'CHILE'],
      {
        cells: [
          [0, 1],
          [1, 1],
        ],
      },
    ],
    ['how many wins has new zealand?', ['3'], { cells: [[2, 2]], scalar: 3 }],
    ['what crowd had chile?', ['3'], { cells: [[1, 3]], scalar: 3 }],
    ['what was the largest crowd?', ['1200'], { cells: [[0, 3]], scalar: 1200 }],
    ['how many wins in all?', ['16 wins'], { cells: [], scalar: 16 }],
    ['who came last?', ['Area 51'], { cells: [] }],
  ])('to "%s" is found among the cells, or taken as a number', (question, answers, supervision) => {
    expect(supervise(queryOf(question, table), answers)).toEqual(supervision);
  });
});

describe('hints', () => {
  const rowHints = (question: string, previous?: Cell[]) => {
    const hints = findHints(queryOf(question, table, previous));
    return table.rows.map((_, row) => hints.row(row));
  };

  it('mark the row that is named, and its neighbours', () => {
    expect(rowHints('who came second?').map(([match]) => match)).toEqual([5, 3, 4, 0]);
  });

  it("mark the named column's extremes among the previous answer's rows", () => {
    const previous: Cell[] = [
      [0, 1],
      [2, 1],
      [3, 1],
    ];
    expect(rowHints('which of those countries had most wins?', previous)).toEqual([
      [0, 2, 3, 0, 2],
      [0, 1, 0, 0, 1],
      [0, 2, 3, 0, 2],
      [0, 2, 2, 0, 1],
    ]);
  });
});

it('samples rows whose weights add up to those of the whole table', () => {
  fc.assert(
    fc.property(fc.array(fc.boolean(), { minLength: 1, maxLength: 30 }), fc.nat(), (chosen, seed) => {
      const rows = chosen.map((_, row) => ['a', String(row % 7), 'b']);
      const cells = chosen.flatMap((is, row): Cell[] => (is ? [[row, 2]] : []));
      const query = queryOf('size 3', { header: ['x', 'size', 'y'], rows });
      const { piece, weights } = samplePiece(
        query,
        cells,
        { rows: 4, columns: 2, cellTokens: 3 },
        createRandom(seed),
      );
      expect(piece.rows).toHaveLength(Math.min(4, rows.length));
      if (cells.length > 0) expect(piece.columns).toEqual([1, 2]);
      for (const side of [true, false]) {
        const weight = piece.rows.reduce(
          (sum, row) => sum + (chosen[row] === side ? weights.get(row)! : 0),
          0,
        );
        expect(weight).toBeCloseTo(chosen.filter((is) => is === side).length);
      }
    }),
    { seed: 1 },
  );
});
