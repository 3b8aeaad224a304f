import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createManifest, loadFolder, MANIFEST_FILE, parseManifest, storedName } from './manifest.js';

const encode = (text) => new TextEncoder().encode(text);
const digest = (bytes) => createHash('sha256').update(bytes).digest('hex');
const model = { kind: 'index', files: { 'index.bin': encode('abc') } };

it('records the checksum of FIPS 180 for "abc"', async () => {
  expect((await createManifest(model, digest)).files).toEqual({
    'index.bin': { bytes: 3, sha256: 'ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad' },
  });
});

it('loads a folder through any function, and names the file in which any one bit is wrong', async () => {
  const manifest = await createManifest(model, digest);
  const file = `models/${storedName('index.bin', manifest.files['index.bin'].sha256)}`;
  const load = (bytes) => {
    const served = { [`models/${MANIFEST_FILE}`]: encode(JSON.stringify(manifest)), [file]: bytes };
    return loadFolder('models/', async (path) => served[path], digest);
  };
  expect(await load(encode('abc'))).toEqual(model);
  const property = fc.asyncProperty(fc.nat(2), fc.nat(7), async (at, bit) => {
    const bytes = encode('abc');
    bytes[at] ^= 1 << bit;
    await expect(load(bytes)).rejects.toThrow(`${file}: This file is damaged`);
  });
  await fc.assert(property, { seed: 1 });
});

it.each([
  [{ version: 2 }, /newer version.*Upgrade/],
  [{ version: 0 }, /damaged/],
  [{ format: 'other' }, /damaged/],
  [{ kind: 1 }, /damaged/],
  [{ files: null }, /damaged/],
  [{ files: { a: null } }, /damaged/],
  [{ files: { '../a': { bytes: 0, sha256: '0'.repeat(64) } } }, /damaged/],
])('refuses a manifest with %j', async (changes, message) => {
  const bytes = encode(JSON.stringify({ ...(await createManifest(model, digest)), ...changes }));
  expect(() => parseManifest(bytes)).toThrow(message);
});

it('refuses a file name that leaves the folder', async () => {
  await expect(createManifest({ kind: 'index', files: { '../a': encode('') } }, digest)).rejects.toThrow(
    '"../a"',
  );
});
