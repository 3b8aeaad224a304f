import { describe, expect, it } from 'vitest';
import { floatsOf, packTensors, readTensors } from './index.js';

const halves = (dtype, ...bits) => ({
  dtype,
  shape: [bits.length],
  bytes: new Uint8Array(Uint16Array.from(bits).buffer),
});

describe('safetensors', () => {
  it('keeps tensors of any type and rank', () => {
    const tensors = new Map([
      ['flag', { dtype: 'BOOL', shape: [], bytes: Uint8Array.of(1) }],
      ['half', halves('F16', 0x3c00)],
    ]);
    const read = readTensors(packTensors(tensors));
    expect(read).toEqual(tensors);
    expect([...floatsOf(read.get('half'))]).toEqual([1]);
    expect(() => floatsOf(read.get('flag'))).toThrow('type BOOL cannot be read');
  });

  it('widens F16 and BF16', () => {
    const widened = floatsOf(halves('F16', 0xc000, 0x3555, 0x7bff, 0x0001, 0x8000, 0x7c00, 0x7e00));
    expect([...widened]).toEqual([-2, 0.333251953125, 65504, 2 ** -24, -0, Infinity, NaN]);
    expect([...floatsOf(halves('BF16', 0x3f80, 0xc049))]).toEqual([1, -3.140625]);
  });
});
