import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

const MODEL_PARTS = [
  'answerer',
  'bayesian-bilstm',
  'candidate-gen',
  'joint-scorer',
  'kb-index',
  'question-gen',
  'simd-kernels',
  'training',
  'uncertainty-metrics',
];

// Imports go one way: a package may import only those listed for it. A new package needs a line here.
const BUILDS_ON = {
  'kb-index': [],
  'simd-kernels': [],
  'uncertainty-metrics': [],
  'kb-import': ['kb-index'],
  'candidate-gen': ['kb-index'],
  'question-gen': ['kb-index'],
  'bayesian-bilstm': ['simd-kernels'],
  'joint-scorer': ['simd-kernels'],
  training: ['simd-kernels'],
  answerer: ['kb-index', 'uncertainty-metrics'],
  'eval-harness': ['answerer', 'kb-import', 'kb-index', 'uncertainty-metrics'],
  pipeline: MODEL_PARTS,
  kbqa: [...MODEL_PARTS, 'eval-harness', 'kb-import', 'pipeline'],
};

const depConstraints = Object.entries(BUILDS_ON).map(([name, others]) => ({
  sourceTag: `package:${name}`,
  onlyDependOnLibsWithTags: others.map((other) => `package:${other}`),
}));

export default defineConfig(
  { ignores: ['**/dist', '**/*.generated.ts', '.nx', '.cache'] },
  js.configs.recommended,
  ts.configs.recommended,
  {
    files: ['packages/*/src/**/*.ts', 'tools/**/*.ts'],
    ignores: ['**/*.test.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  },
  {
    files: ['packages/*/src/**/*.ts'],
    plugins: { '@nx': nx },
    rules: { '@nx/enforce-module-boundaries': ['error', { depConstraints }], 'no-console': 'error' },
  },
);
