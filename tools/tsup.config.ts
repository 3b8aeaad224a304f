import { readFileSync } from 'node:fs';
import { defineConfig } from 'tsup';

interface Manifest {
  exports: Record<string, { '@kbqa/source': string }>;
}

// Runs in each package's folder, and builds whatever that package exports.
const manifest = JSON.parse(readFileSync('package.json', 'utf8')) as Manifest;

// Types take most of the time and running needs none, so they are built only on request.
export default defineConfig(({ env }) => ({
  entry: Object.values(manifest.exports).map((entry) => entry['@kbqa/source']),
  format: ['esm', 'cjs'],
  // With plain "node20", esbuild drops the attribute that importing a dependency's JSON needs.
  target: 'node20.19',
  // Entries of one package must share their classes, in CommonJS too.
  splitting: true,
  // Otherwise a dependency that the package forgot to declare is copied into it unnoticed.
  skipNodeModulesBundle: true,
  clean: env?.TYPES ? true : ['!**/*.d.{ts,cts}'],
  tsconfig: '../../tsconfig.base.json',
  dts: Boolean(env?.TYPES) && { compilerOptions: { customConditions: [] } },
}));
