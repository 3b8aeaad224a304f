import { mkdir, rename, symlink, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join, posix } from 'node:path';
import type TypeScript from 'typescript';
import { beforeAll, describe, expect, inject, it } from 'vitest';
import { run } from './run.js';
import { installTarballs } from './tarballs.js';
import { manifestIn, packageFolders, requirementsOf, ROOT } from './workspace.js';

interface Entry {
  /** The package's name. */
  name: string;
  /** What a user imports. */
  path: string;
}

// These are built on TensorFlow.js, so whoever imports one has it, and its types.
const TFJS_ENTRY = /^@kbqa\/(simd-kernels\/tfjs|bayesian-bilstm|text-encoder|table-qa)/;

// A plain import would find the older TypeScript that attw brings to this folder.
const ts = createRequire(join(ROOT, 'package.json'))('typescript') as typeof TypeScript;

const tarballs = inject('tarballs');
const [together, apart, types] = ['together', 'apart', 'types'].map((name) => join(inject('scratch'), name));
const manifests = packageFolders().map(manifestIn);
const allEntries: Entry[] = manifests.flatMap(({ name, exports }) =>
  Object.keys(exports).map((path) => ({ name, path: posix.join(name, path) })),
);

const projectOf = (name: string) => join(apart, name);
const placeOf = (name: string, project: string) => join(project, 'node_modules', name);

async function put(action: typeof rename, source: string, target: string): Promise<void> {
  await mkdir(dirname(target), { recursive: true });
  await action(source, target);
}

/** Lets one of our packages see another package, through a link. */
function reveal(other: string, name: string): Promise<void> {
  const source = placeOf(other, other in tarballs ? projectOf(other) : together);
  return put(symlink, source, placeOf(other, projectOf(name)));
}

// npm puts all packages side by side, where each finds what only another declared. So each of ours moves to
// a project of its own, as with pnpm.
beforeAll(async () => {
  await installTarballs(together, tarballs, Object.keys(tarballs));
  for (const manifest of manifests) {
    const { name } = manifest;
    await put(rename, placeOf(name, together), placeOf(name, projectOf(name)));
    for (const other of requirementsOf(manifest)) await reveal(other, name);
  }
  // Node's types are the only ones that a user must bring.
  await put(symlink, placeOf('@types/node', ROOT), join(types, 'node'));
});

function checkEntries(entries: Entry[], isForgiven: (error: string) => boolean): void {
  it.for(entries)('$path gives import and require the same names', async ({ path, name }) => {
    const program = `
      const namesIn = (module) => Object.keys(module).sort();
      import('${path}').then((module) => assert.deepStrictEqual(namesIn(module), namesIn(require('${path}'))));`;
    await run(projectOf(name), ['node', '--eval', program]);
  });

  it.for([
    { module: 'node16', moduleResolution: 'node16', extensions: ['mts', 'cts'] },
    { module: 'esnext', moduleResolution: 'bundler', extensions: ['ts'] },
  ])('passes strict TypeScript with $moduleResolution resolution', async ({ extensions, ...options }) => {
    const files = [];
    for (const { path, name } of entries)
      for (const extension of extensions) {
        const file = join(projectOf(name), `${posix.basename(path)}.${extension}`);
        await writeFile(file, `export * from '${path}';\n`);
        files.push(file);
      }
    expect(typeErrorsIn(files, options).filter((error) => !isForgiven(error))).toEqual([]);
  });
}

function typeErrorsIn(files: string[], resolution: object): string[] {
  const strictness = { strict: true, skipLibCheck: false, skipDefaultLibCheck: true };
  const environment = { target: 'es2022', types: ['node'], typeRoots: [types] };
  const { options, errors } = ts.convertCompilerOptionsFromJson(
    { ...resolution, ...strictness, ...environment },
    apart,
  );
  const host = ts.createCompilerHost(options);
  const found = ts.getPreEmitDiagnostics(ts.createProgram(files, options, host));
  return [...errors, ...found].map((error) => ts.formatDiagnostic(error, host));
}

describe('with no optional peer', () => {
  checkEntries(
    allEntries.filter(({ path }) => !TFJS_ENTRY.test(path)),
    () => false,
  );
});

describe('with TensorFlow.js', () => {
  beforeAll(() => reveal('@tensorflow/tfjs-core', '@kbqa/simd-kernels'));
  // Its own declarations fail a strict check, whoever imports them.
  checkEntries(
    allEntries.filter(({ path }) => TFJS_ENTRY.test(path)),
    (error) => /^\S*node_modules\/@tensorflow\//.test(error),
  );
});
