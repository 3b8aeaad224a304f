import { inflateRawSync } from 'node:zlib';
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

// If this fails, saved indexes no longer work. Raise the format's version, and save these bytes again.
it('reads an index that was saved earlier in this format', () => {
  const saved = `
    pVZNa9RAGJ6ui1gPUj9+QBl6ESJkZpN0G/TQooey0Kr4BaWHSTKJQ2eTOJltWUsEz1568CJ48xeIt148SE/+AcGDov4Qmf3oTtNU
    d7YDL5kM+8z7Ps/7ke2sPVi9tX73WQMA8Pntm5/fGgAszQOwDwNSUOjDnkj9neAF8aEFJRXdAvr7MOhLOtgQIUj/UT9Xv3zMUtle
    VQfQglkcF1RC37Ygp2kin0N/pbRgIYmQtcgWrkIRnmBbpQUlSWqRyKsisTNBYuWVZ6edrtf5xO0JEnllaUHOJBWEK1AB/a1tC+aC
    RiwkAwW29iGLoA9DJtU1nASUT14JZ6QYwxK2S4uh75jwglowJqEKC1lwl/Ae7bBUXUVTqdDltgUjWoSC5ZJl6eiSOBN7RESKi4mU
    KxUpdQrTCIpsTVE0yIVI6NSJtHVVlagBCXdm4YHQeYngcxHBVSIp6Q5d79C+YWeglsYF26bN4c7cHcibuT2Qd6o/9jIRGTLH52KO
    deau2VxY1qCO4WCwa5lvxhukS03ruOU4J7PHJO1Oi3U9ncS4CDfjp5l5Q7WWK2KaBLKCq4FQIkwjcPTh4JhF4Ojd7Kl8siQlsifo
    dEl1nLaOV9M+SxNayA7tqyxbsMgp5yxNDCvc0WVFbcMKd3RhsVGFu7ZdmVDHDDbje8Mvi2GCXHv2WnWRVwmnS1i6MR6aU1yA7ZNS
    DL6OjM7Yd64+wE25OCdCKcsy50evv3yKjg7BcKn/UPOgfl0FV+7Unf8KF8szIGBuZEB7VveC5r2AszCL84yTNOJZ9FKdLwAAbtT5
    u/7+HZhifbz54/v/fFwCAFz+hy+1/tT4m/u6fBDcfoJ+54cfzvJ/AQDQ1Pg2RmfV92aNZuPnxZHVaars1drSsS0cgObYHo74Lmbx
    4v0B4yH22hm5qfptaPu/`;
  const opened = KbIndex.fromBytes(inflateRawSync(Buffer.from(saved, 'base64')));
  const [name] = opened.names.near('republicofpolnad');
  expect(opened.names.words(name)).toEqual(['republic', 'of', 'poland']);
  expect(opened.follow([{ subject: opened.entity('Łódź'), path: ['^city'] }])).toEqual([
    [{ id: 'pl', name: 'Republic of Poland' }],
  ]);
});
