import fc from 'fast-check';
import { expect, it } from 'vitest';
import { packWeights, unpackWeights, viewWeights } from './index.js';

const row = (name, values) => ({ name, rows: 1, columns: values.length, values: Float32Array.from(values) });

it('writes the safetensors layout', () => {
  const bytes = Buffer.from(packWeights([row('a', [1, 2]), row('b', [3])]));
  const start = 8 + Number(bytes.readBigUInt64LE());
  expect(start % 8).toBe(0);
  expect(JSON.parse(bytes.toString('utf8', 8, start))).toEqual({
    a: { dtype: 'F32', shape: [1, 2], data_offsets: [0, 8] },
    b: { dtype: 'F32', shape: [1, 1], data_offsets: [8, 12] },
  });
  expect([0, 4, 8].map((at) => bytes.readFloatLE(start + at))).toEqual([1, 2, 3]);
});

it('restores every weight by name, from bytes at any alignment', () => {
  const tensors = fc.dictionary(fc.string({ unit: 'grapheme' }), fc.float32Array());
  const property = fc.property(tensors, (tensors) => {
    const saved = Object.entries(tensors).map(([name, values]) => row(name, values));
    const restored = saved.map(({ name, values }) => row(name, new Float32Array(values.length)));
    unpackWeights(Uint8Array.of(0, ...packWeights(saved)).subarray(1), restored.toReversed());
    expect(restored).toEqual(saved);
  });
  fc.assert(property, { seed: 1 });
});

it('names what does not fit, and then changes nothing', () => {
  const bytes = packWeights([row('a', [1]), row('b', [2, 3])]);
  const first = row('a', [0]);
  expect(() => unpackWeights(bytes, [first, row('b', [0])])).toThrow(/"b" is 1×2 F32.*needs 1×1/);
  expect(() => unpackWeights(bytes, [first, row('c', [0])])).toThrow(/no "c"/);
  expect(() => unpackWeights(bytes.slice(0, -1), [first, row('b', [0, 0])])).toThrow(/end inside "b"/);
  expect(() => unpackWeights(bytes.slice(0, 12), [first])).toThrow(/damaged/);
  expect(first.values[0]).toBe(0);
});

it('refuses two parameters of one name', () => {
  expect(() => packWeights([row('a', [1]), row('a', [2])])).toThrow(/named "a"/);
});

it('reads one tensor in place, or from a copy where its bytes are not aligned', () => {
  const bytes = packWeights([row('a', [1, 2]), row('b', [3, 4])]);
  expect(viewWeights(bytes, 'b').buffer).toBe(bytes.buffer);
  for (const given of [bytes, Buffer.of(0, ...bytes).subarray(1)])
    expect([...viewWeights(given, 'b')]).toEqual([3, 4]);
});
