import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { queryOf } from '../fixtures/plain-sheet.js';
import type { Aggregation } from './aggregation.js';
import { answerQuery } from './answer.js';
import { flatten, TYPE_SIZES } from './flatten.js';
import { splitTable } from './pieces.js';
import type { Cell } from './table.js';

const window = { tokens: 100, rows: 62, cellTokens: 16 };
const layout = { start: 0, separator: 0, typeSizes: TYPE_SIZES, rowLimit: 64, resetPositions: true };

// The prices are 0 to 499, in no order.
const priceOf = (row: number) => (row * 37 + 11) % 500;
const parts = {
  header: ['Part', 'Kind', 'Price'],
  rows: Array.from({ length: 500 }, (_, row) => [
    `P${1000 + row}`,
    row % 100 === 7 ? 'valve' : row % 2 ? 'hose' : 'seal',
    String(priceOf(row)),
  ]),
};

/** Asks a reader that makes no mistake, but sees only the rows that it is given. */
function ask(
  question: string,
  wanted: (row: number) => boolean,
  { aggregation = 'none' as Aggregation, maxPieces = 64, previous = [] as Cell[] } = {},
) {
  return answerQuery(queryOf(question, parts, previous), { window, maxPieces }, async (pieces) => ({
    cells: pieces.flatMap(({ rows }) => rows.filter(wanted).map((row): Cell => [row, 2])),
    aggregation,
    probability: 1,
  }));
}
const isValve = (row: number) => parts.rows[row][1] === 'valve';

describe('a table that is too large to read at once', () => {
  it.each([
    ['what does P1321 cost?', (row: number) => row === 321],
    ['what do the valves cost?', isValve],
    ['what is the highest price?', (row: number) => priceOf(row) === 499],
  ])('is cut to the rows that answer "%s"', async (question, wanted) => {
    const answer = await ask(question, wanted, { maxPieces: 1 });
    expect(answer.cells.map(([row]) => row)).toEqual([...parts.rows.keys()].filter(wanted));
    expect(answer.rowsRead).toBeLessThan(33);
  });

  it("is cut to the previous answer's rows for a follow-up", async () => {
    const previous: Cell[] = [
      [40, 0],
      [444, 0],
    ];
    const answer = await ask('what do they cost?', (row) => row === 40 || row === 444, {
      previous,
      maxPieces: 1,
    });
    expect(answer.text).toBe(`${priceOf(40)}, ${priceOf(444)}`);
  });

  it.each([
    ['which prices are above 495.5?', (row: number) => priceOf(row) > 495.5],
    ['which prices are 495 or more?', (row: number) => priceOf(row) >= 495],
    ['what do hoses cost?', (row: number) => parts.rows[row][1] === 'hose'],
    ['list the prices', () => true],
    ['what is the third highest price?', (row: number) => priceOf(row) === 497],
  ])('is read whole for "%s"', async (question, wanted) => {
    const answer = await ask(question, wanted);
    expect(answer.cells.map(([row]) => row)).toEqual([...parts.rows.keys()].filter(wanted));
    expect(answer.rowsRead).toBe(500);
  });

  it.each([
    ['sum', String((499 * 500) / 2)],
    ['average', '249.5'],
    ['count', '500'],
  ] as const)('gives its %s over all rows', async (aggregation, text) => {
    expect(await ask('and in all?', () => true, { aggregation })).toMatchObject({ text, rowsRead: 500 });
  });

  it.each(['sum', 'average', 'count'] as const)(
    'declines a %s past maxPieces, with the cause',
    async (aggregation) => {
      expect(await ask('and the valves?', isValve, { aggregation, maxPieces: 3 })).toMatchObject({
        text: '',
        cells: [],
        reason: expect.stringMatching(/all 500 rows.*maxPieces/),
      });
    },
  );

  it('is cut for a look-up even where the extremes of all its columns do not fit', async () => {
    const header = ['Part', ...'bcdefghijk'];
    const rows = parts.rows.map(([part], row) =>
      header.map((_, at) => (at ? `${(row + 41 * at) % 500}` : part)),
    );
    const answer = await answerQuery(
      queryOf('c of P1321', { header, rows }),
      { window, maxPieces: 1 },
      async () => ({
        cells: [[321, 2]],
        aggregation: 'none',
        probability: 1,
      }),
    );
    expect(answer.text).toBe(rows[321][2]);
  });

  it('declines where no row fits beside the question', async () => {
    expect((await ask('why '.repeat(100), () => true)).reason).toMatch(/Shorten the question/);
  });

  it("keeps the whole table's ranks in a piece", () => {
    const row = parts.rows.findIndex(([, , price]) => price === '497');
    const piece = { rows: [row], columns: [2], cellTokens: 4 };
    const [{ types }] = flatten(queryOf('which', parts), [piece], layout);
    expect(types.at(-1)).toEqual([1, 3, 2, 0, 255, 3, 0]);
  });
});

it('splits any table into pieces that fit, with each row once', () => {
  const cell = fc.integer({ min: 1, max: 30 }).map((words) => 'word '.repeat(words).trim());
  fc.assert(
    fc.property(fc.array(fc.tuple(cell, cell), { minLength: 1, maxLength: 150, size: 'max' }), (rows) => {
      const query = queryOf('which one', { header: ['a', 'b'], rows });
      const split = splitTable(query, window, Infinity);
      const pieces = 'pieces' in split ? split.pieces : [];
      expect(pieces.flatMap((piece) => piece.rows)).toEqual([...rows.keys()]);
      for (const { ids } of flatten(query, pieces, layout)) expect(ids.length).toBeLessThanOrEqual(100);
    }),
    { seed: 1, numRuns: 20 },
  );
});
