import { describe, expect, it } from 'vitest';
import { aggregate } from './aggregation.js';

describe('aggregate', () => {
  it.each([
    ['sum', ['0.1', '0.2'], '0.3'],
    ['sum', ['$1,200', '−$200', '$-50', 'n/a'], '950'],
    ['sum', ['EUR 8', 'EUR −5', 'EUR 0'], '3'],
    ['sum', ['$8', '$−5'], '3'],
    ['sum', ['2 m²', '3 m²'], '5'],
    ['sum', ['1850', '1900'], '3750'],
    ['average', ['1 mile', '', '4 miles'], '2.5'],
    ['count', ['a', ''], '2'],
    ['count', [], '0'],
    ['none', ['a', '', '✓'], 'a, ✓'],
  ] as const)('takes the %s of %j', (aggregation, texts, text) => {
    expect(aggregate(aggregation, texts)).toEqual({ text });
  });

  it.each([
    [['5 kg', '300 g'], 'units differ'],
    [['1:23', '2:10'], 'not one number'],
    [['1,5', '2,5'], 'not one number'],
    [['5½ in', '2 in'], 'not one number'],
    [['1 ¾', '2'], 'not one number'],
    [['10³', '2'], 'not one number'],
    [['<5 g', '2 g'], 'not one number'],
    [['100+', '20'], 'not one number'],
    [['3', 'many'], 'not one number'],
    [['', '-'], 'empty'],
  ])('gives no sum of %j', (texts, cause) => {
    expect(aggregate('sum', texts)).toEqual({ reason: expect.stringContaining(cause) });
  });
});
