import { expect, it } from 'vitest';
import { InputError, KbIndex } from './index.js';

const index = KbIndex.from([['se', 'capital', { text: 'Stockholm', language: 'sv' }]], { se: 'Sweden' });
const bytes = index.toBytes();

it.each([0, 1, 4])('opens bytes that lie at offset %i of a buffer', (offset) => {
  const buffer = Buffer.alloc(bytes.length + 8);
  buffer.set(bytes, offset);
  const opened = KbIndex.fromBytes(buffer.subarray(offset, offset + bytes.length));
  expect([...opened.facts()]).toEqual([...index.facts()]);
  expect(opened.names.near('swedne')).toEqual([index.names.find('sweden')]);
  expect(opened.toBytes()).toEqual(bytes);
});

it('opens an empty index', () => {
  const { size, names } = KbIndex.fromBytes(KbIndex.from([]).toBytes());
  expect([size, names.spans(['sweden']), names.near('sweden')]).toEqual([0, [], []]);
});

it('refuses bytes that are changed or cut short anywhere', () => {
  for (let at = 0; at < bytes.length; at++) {
    expect(() => KbIndex.fromBytes(bytes.with(at, bytes[at] ^ 0x80))).toThrow(InputError);
    expect(() => KbIndex.fromBytes(bytes.subarray(0, at))).toThrow(InputError);
  }
});

it('says what is wrong with the bytes', () => {
  expect(() => KbIndex.fromBytes(new Uint8Array(100))).toThrow('not a kbqa index');
  expect(() => KbIndex.fromBytes(bytes.with(8, 99))).toThrow('has format 99');
  expect(() => KbIndex.fromBytes(bytes.subarray(0, 99), { file: 'x' })).toThrow('x: This index is damaged');
});
