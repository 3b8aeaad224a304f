import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { COUNT, UNCLAIMED, UNFINISHED } from './task-board.js';
import { createKernels } from './node.js';

it('hands out zeroed arrays that never overlap, and takes them all back', async () => {
  const kernels = await createKernels({ threads: 1 });
  const property = fc.property(fc.array(fc.tuple(fc.nat(3000), fc.nat(8)), { size: 'medium' }), (steps) => {
    const live = [];
    for (const [length, victim] of steps) {
      const array = kernels.floats(length);
      expect(array.every((value) => value === 0)).toBe(true);
      live.push(array.fill(length));
      for (const freed of live.splice(victim, 1)) kernels.release(freed);
    }
    for (const array of live) {
      expect(array.every((value) => value === array.length)).toBe(true);
      kernels.release(array);
    }
    expect(kernels.bytesInUse).toBe(0);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

it('keeps arrays valid while memory grows under running threads, past 2 GiB', async () => {
  const kernels = await createKernels({ threads: 3 });
  const ones = kernels.floats(200 * 200).fill(1);
  for (let round = 0; round < 40; round++) {
    kernels.floats(2 ** 24);
    const product = kernels.matmul(ones, ones, { rows: 200, inner: 200, columns: 200 });
    expect(product.every((value) => value === 200)).toBe(true);
  }
  expect(() => kernels.floats(2 ** 29)).toThrow('cannot fit');
  kernels.dispose();
  expect(() => kernels.matmul(ones, ones, { rows: 200, inner: 200, columns: 200 })).toThrow('disposed');
});

it('gives a gradient memory only once it is used', async () => {
  const kernels = await createKernels({ threads: 1 });
  const parameter = kernels.parameter('weights', 16, 16);
  expect(kernels.bytesInUse).toBe(1024);
  expect(parameter.gradient).toBe(parameter.gradient);
  expect(kernels.bytesInUse).toBe(2048);
  kernels.release(parameter);
  expect(kernels.bytesInUse).toBe(0);
  expect(() => kernels.release(new Float32Array(1))).toThrow('Release only');
});

it('has workers that really take tasks', async () => {
  const kernels = await createKernels({ threads: 2 });
  const call = ['arithmeticOnly', 10];
  kernels.runtime.run([call, call], Infinity, 64);
  // The two tasks are still on the board. This thread offers them again, and takes neither.
  const { counters } = kernels.runtime.board;
  for (const counter of [COUNT, UNFINISHED, UNCLAIMED]) Atomics.store(counters, counter, 2);
  Atomics.notify(counters, UNCLAIMED);
  await vi.waitFor(() => expect(Atomics.load(counters, UNFINISHED)).toBe(0), 30_000);
  kernels.dispose();
});

it('lets the process end while its workers sleep', () => {
  const program = `
    const { createKernels } = await import('@kbqa/simd-kernels/node');
    const ones = new Float32Array(40_000).fill(1);
    const product = (await createKernels({ threads: 3 })).matmul(ones, ones, { rows: 200, inner: 200, columns: 200 });
    setTimeout(() => console.log(String(product[0])), 300);`;
  const flags = ['--import=tsx', '--conditions=@kbqa/source', '--input-type=module', '--eval', program];
  expect(execFileSync(process.execPath, flags, { encoding: 'utf8', timeout: 50_000 })).toBe('200\n');
});

it.each([0, 1.5, NaN, 1000])('refuses %d threads', async (threads) => {
  await expect(createKernels({ threads })).rejects.toThrow('threads must be');
});
