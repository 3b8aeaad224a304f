import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tools/release/*.check.ts'],
    globalSetup: 'tools/release/pack-once.ts',
    // The checks mostly wait for other processes, so they need no core to be kept free.
    maxWorkers: '100%',
    testTimeout: 900_000,
    hookTimeout: 900_000,
    reporters: 'verbose',
  },
});
