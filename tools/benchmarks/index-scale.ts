// Builds, opens and searches an index of FB2M's size and skew, and one a tenth as large, on Node's default heap.
// Usage: index-scale.ts [--facts N]... or index-scale.ts --data DIR, for a folder from index-generate.ts
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { FB2M_SHAPE, writeDataSet } from './index-data-set.js';
import { inChild, inTemporaryFolder } from './index-measure.js';

function measure(data: string, folder: string) {
  const index = join(folder, 'index');
  return {
    build: inChild('importIndex', [data, index]),
    open: inChild('askIndex', [index, join(data, 'train.tsv')]),
  };
}

function measureGenerated(facts: number, folder: string) {
  const data = join(folder, 'data');
  writeDataSet(data, { ...FB2M_SHAPE, facts });
  return measure(data, folder);
}

const { data, facts } = parseArgs({
  options: { data: { type: 'string' }, facts: { type: 'string', multiple: true } },
}).values;
const sizes = facts?.map(Number) ?? [FB2M_SHAPE.facts / 10, FB2M_SHAPE.facts];
const report = data
  ? [inTemporaryFolder((folder) => measure(data, folder))]
  : sizes.map((size) => inTemporaryFolder((folder) => measureGenerated(size, folder)));
console.log(JSON.stringify(report, null, 2));
