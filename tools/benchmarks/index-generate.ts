// Writes a data set folder with FB2M's size and skew.
// Usage: index-generate.ts --out DIR [--facts N] [--predicates N] [--questions N] [--seed N]
import { parseArgs } from 'node:util';
import { FB2M_SHAPE, writeDataSet } from './index-data-set.js';

const text = { type: 'string' } as const;
const { out, ...given } = parseArgs({
  options: { out: text, facts: text, predicates: text, questions: text, seed: text },
}).values;
if (!out) throw new Error('Give a folder to write to, with --out DIR.');

const numbers = Object.entries(given).map(([name, value]) => [name, Number(value)] as const);
const shape = { ...FB2M_SHAPE, ...Object.fromEntries(numbers) };
writeDataSet(out, shape);
console.log(JSON.stringify(shape));
