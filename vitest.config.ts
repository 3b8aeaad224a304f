import { defineConfig } from 'vitest/config';

// Tests run on the packages' source, so none needs a build first.
const conditions = ['@kbqa/source'];

export default defineConfig({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: { include: ['{packages,tools}/**/*.test.ts'], testTimeout: 60_000, hookTimeout: 120_000 },
});
