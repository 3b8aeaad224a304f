import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { lineBatches } from './line-batches.js';

const batchesOf = (chunks) => Readable.from(lineBatches(chunks)).toArray();

it('gives the same lines wherever the bytes are cut', async () => {
  const lines = fc.array(fc.string({ unit: 'grapheme' }));
  const ending = fc.constantFrom('\n', '\r\n');
  const property = fc.asyncProperty(
    lines,
    ending,
    fc.integer({ min: 1, max: 9 }),
    async (lines, end, size) => {
      const bytes = Buffer.from(`\ufeff${[...lines, 'last'].join(end)}`);
      const chunks = [];
      for (let at = 0; at < bytes.length; at += size) chunks.push(bytes.subarray(at, at + size));
      expect((await batchesOf(chunks)).flat()).toEqual([...lines, 'last']);
    },
  );
  await fc.assert(property, { seed: 1 });
});

it('batches what has arrived, and reads no more until that is taken', async () => {
  let reads = 0;
  function* input() {
    for (;;) yield Buffer.from(`${++reads}\n\nmore\nhalf`);
  }
  expect((await lineBatches(input()).next()).value).toEqual(['1', '', 'more']);
  expect(reads).toBe(1);
});

it('cuts a line of any length, and carries on after it', async () => {
  const chunks = [...Array(100).fill(Buffer.alloc(65_536, 'a')), Buffer.from('\nnext\n')];
  const [long, next] = (await batchesOf(chunks)).flat();
  expect(long.length).toBeLessThan(1_100_000);
  expect(next).toBe('next');
});
