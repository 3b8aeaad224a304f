import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

// Imports go one way: a package may import what it builds on, and what those build on in turn.
const BUILDS_ON = {
  'kb-index': [],
  'simd-kernels': [],
  'uncertainty-metrics': [],
  'kb-import': ['kb-index'],
  'kb-sparql': ['kb-import'],
  'candidate-gen': ['kb-index'],
  'question-gen': ['kb-index'],
  'bayesian-bilstm': ['simd-kernels'],
  'joint-scorer': ['simd-kernels'],
  training: ['simd-kernels'],
  answerer: ['kb-index', 'uncertainty-metrics'],
  'eval-harness': ['answerer', 'kb-import'],
  checkpoints: ['answerer', 'training'],
  paraphrase: ['candidate-gen', 'checkpoints'],
  'manual-import': ['kb-import'],
  'passage-retrieval': ['kb-index', 'simd-kernels'],
  'manual-qa': ['checkpoints', 'manual-import', 'passage-retrieval'],
  'text-encoder': ['kb-index', 'training'],
  'table-qa': ['text-encoder'],
  adaptation: ['checkpoints', 'passage-retrieval', 'text-encoder'],
  keqa: ['answerer', 'bayesian-bilstm', 'candidate-gen', 'joint-scorer', 'training'],
  pipeline: ['keqa', 'question-gen'],
  server: ['answerer'],
  kbqa: [
    'adaptation',
    'eval-harness',
    'kb-sparql',
    'manual-qa',
    'paraphrase',
    'pipeline',
    'server',
    'table-qa',
  ],
};

const beneath = (name) => BUILDS_ON[name].flatMap((other) => [other, ...beneath(other)]);

const depConstraints = Object.keys(BUILDS_ON).map((name) => ({
  sourceTag: `package:${name}`,
  onlyDependOnLibsWithTags: [...new Set(beneath(name))].map((other) => `package:${other}`),
}));

export default defineConfig(
  { ignores: ['**/dist', '**/*.generated.ts', '**/.next', '**/next-env.d.ts', '.nx', '.cache', 'docs/api'] },
  js.configs.recommended,
  ts.configs.recommended,
  { files: ['**/*.{js,cjs,mjs}'], languageOptions: { globals: globals.node } },
  { files: ['docs/examples/**/*.{js,jsx}'], languageOptions: { globals: globals.browser } },
  {
    files: ['packages/*/{src,playground}/**/*.{ts,tsx}', 'tools/**/*.ts'],
    ignores: ['**/*.test.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  },
  {
    files: ['packages/*/src/**/*.ts'],
    plugins: { '@nx': nx },
    rules: {
      '@nx/enforce-module-boundaries': [
        'error',
        { depConstraints, checkDynamicDependenciesExceptions: ['@kbqa/**'] },
      ],
      'no-console': 'error',
    },
  },
);
