import { readFileSync } from 'node:fs';
import { defineConfig } from 'tsup';

interface Manifest {
  exports: Record<string, { '@kbqa/source': string }>;
}

// Runs in each package's folder, and builds whatever that package exports.
const manifest = JSON.parse(readFileSync('package.json', 'utf8')) as Manifest;

// Code and types are built apart, since types take most of the time and running needs none.
export default defineConfig(({ env }) => ({
  entry: Object.values(manifest.exports).map((entry) => entry['@kbqa/source']),
  format: ['esm', 'cjs'],
  // With plain "node20", esbuild drops the attribute that importing a dependency's JSON needs.
  target: 'node20.19',
  // Entries of one package must share their classes, in CommonJS too.
  splitting: true,
  clean: ['!**/*.d.{ts,cts}'],
  tsconfig: '../../tsconfig.base.json',
  dts: env?.TYPES === 'only' && { only: true, compilerOptions: { customConditions: [] } },
}));
