import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findQuantities } from './quantities.js';
import { rankColumn, relateColumn } from './ranks.js';

describe('numbers and dates', () => {
  it.each([
    ['1,204.5 m', [1204.5]],
    ['from -3 to +.5, or 2-1', [-3, 0.5, 2, 1]],
    ['the Second or 21st of two', [2, 21, 2]],
    ['1999', [1999, { year: 1999 }]],
    ['the 1980s', [{ year: 1980 }]],
    ['Monday, July 4', [{ month: 7, day: 4 }]],
    ['March  3, 2024', [{ year: 2024, month: 3, day: 3 }]],
    ['3.12.1990', [{ year: 1990, month: 12, day: 3 }]],
    ['30 feb 1990', [30, { year: 1990, month: 2 }]],
    ['constructor', []],
  ])('reads %s', (text, quantities) => {
    expect(findQuantities(text)).toEqual(quantities);
  });
});

describe('ranks', () => {
  it('count the distinct numbers up to each cell', () => {
    fc.assert(
      fc.property(fc.array(fc.integer({ min: -20, max: 20 })), (numbers) => {
        expect(rankColumn(numbers.map((number) => `${number} kg`)).ranks).toEqual(
          numbers.map((number) => new Set(numbers.filter((other) => other <= number)).size),
        );
      }),
      { seed: 1 },
    );
  });

  it('order dates in any spelling, by the parts that all have', () => {
    expect(rankColumn(['2 May 2021', '2019-11-30', 'May 2021', 'Jan 9, 2020']).ranks).toEqual([3, 1, 3, 2]);
  });

  it('leave out a column that is mostly text', () => {
    expect(rankColumn(['5', 'red', '7', 'blue']).ranks).toEqual([0, 0, 0, 0]);
  });
});

describe('relations', () => {
  it('join what each quantity of the question says of a cell', () => {
    const column = rankColumn(['1', '2', '3', '-', '9']);
    expect(relateColumn(column, findQuantities('between 2 and 5, in march'))).toEqual([4, 5, 6, 0, 2]);
  });
});
