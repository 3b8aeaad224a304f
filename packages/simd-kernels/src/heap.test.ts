import { afterEach, expect, it, vi } from 'vitest';
import { createKernels } from './kernels.js';

const { Memory } = WebAssembly;
const MEBIBYTE = 2 ** 20;

function refuseAbove(bytes) {
  vi.spyOn(WebAssembly, 'Memory').mockImplementation(function (limits) {
    if (limits.maximum * 65_536 > bytes) throw new RangeError('Out of memory');
    return new Memory(limits);
  });
}

afterEach(() => vi.restoreAllMocks());

it('makes do with the memory that a device allows, up to its last pages', async () => {
  refuseAbove(300 * MEBIBYTE);
  const kernels = await createKernels();
  kernels.floats((200 * MEBIBYTE) / 4);
  expect(kernels.floats((55 * MEBIBYTE) / 4).at(-1)).toBe(0);
  expect(() => kernels.floats(MEBIBYTE)).toThrow('in their 0.25 GiB');
});

it('gives up on a device that allows next to none', async () => {
  refuseAbove(MEBIBYTE);
  await expect(createKernels()).rejects.toThrow('Out of memory');
});
