import { execFileSync } from 'node:child_process';

// Without these, glibc returns PyTorch's buffers to the system after every batch, which slows it unfairly.
const ALLOCATOR = {
  MALLOC_TRIM_THRESHOLD_: '4000000000',
  MALLOC_MMAP_THRESHOLD_: '1000000000',
  MALLOC_TOP_PAD_: '268435456',
};

/** Runs a Python program, and gives the JSON object that it prints, with the time from its start to its exit. */
export function runPeer(python: string, args: readonly string[]): object {
  const start = performance.now();
  const output = execFileSync(python, args, { encoding: 'utf8', env: { ...process.env, ...ALLOCATOR } });
  return { wholeRunSeconds: (performance.now() - start) / 1000, ...(JSON.parse(output) as object) };
}
