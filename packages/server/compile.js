// Bundles playground/ into a module that holds its files, so nothing is looked up at run time.
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { build } from 'esbuild';

const preact = dirname(createRequire(import.meta.url).resolve('preact/package.json'));
const licence = readFileSync(join(preact, 'LICENSE'), 'utf8');

const { outputFiles } = await build({
  entryPoints: {
    index: 'playground/index.html',
    icon: 'playground/icon.svg',
    script: 'playground/main.tsx',
    style: 'playground/style.css',
  },
  loader: { '.html': 'copy', '.svg': 'copy' },
  banner: { js: `/*! This file includes Preact.\n\n${licence}*/` },
  target: ['chrome117', 'firefox125', 'safari17.4'],
  format: 'esm',
  bundle: true,
  minify: true,
  outdir: 'playground',
  allowOverwrite: true,
  write: false,
});

const files = Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path), text]));
writeFileSync(
  'src/playground.generated.ts',
  `export const FILES: Record<string, string> = ${JSON.stringify(files, null, 2)};\n`,
);
