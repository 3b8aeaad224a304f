import { configDefaults, defineConfig } from 'vitest/config';

// Tests run on the packages' source, so none needs a build first.
const conditions = ['@kbqa/source'];

const NEEDS_MODELS = '{packages,tools}/**/*.models.test.ts';

const suites = {
  offline: {
    include: ['{packages,tools}/**/*.test.ts'],
    exclude: [...configDefaults.exclude, NEEDS_MODELS],
    // The default leaves a core idle, which on two cores doubles the time.
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
  // The first run of these downloads and converts the checkpoints.
  models: { include: [NEEDS_MODELS, 'tools/docs.test.ts'], testTimeout: 600_000, hookTimeout: 600_000 },
};

export default defineConfig(({ mode }) => ({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: mode === 'models' ? suites.models : suites.offline,
}));
