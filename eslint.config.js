import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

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
    rules: { '@nx/enforce-module-boundaries': 'error', 'no-console': 'error' },
  },
);
