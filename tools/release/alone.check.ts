import { mkdir, rename, symlink, writeFile } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { beforeAll, describe, inject, it } from 'vitest';
import { run } from './run.js';
import { installTarballs } from './tarballs.js';
import { manifestIn, packageFolders, requirementsOf, ROOT, type Manifest } from './workspace.js';

// These entries exist for an optional peer, so whoever imports one has that peer too.
const PEER_OF_ENTRY: Record<string, string> = { '@kbqa/simd-kernels/tfjs': '@tensorflow/tfjs-core' };

const tarballs = inject('tarballs');
const [together, apart] = ['together', 'apart'].map((name) => join(inject('scratch'), name));
const manifests = packageFolders().map(manifestIn);

const projectOf = (name: string) => join(apart, name);
const placeOf = (name: string, project: string) => join(project, 'node_modules', name);
const entriesOf = ({ name, exports }: Manifest) => Object.keys(exports).map((path) => posix.join(name, path));

async function move(action: typeof rename, source: string, target: string): Promise<void> {
  await mkdir(dirname(target), { recursive: true });
  await action(source, target);
}

/** Lets one of our packages see another package, through a link. */
function reveal(other: string, name: string): Promise<void> {
  const source = placeOf(other, other in tarballs ? projectOf(other) : together);
  return move(symlink, source, placeOf(other, projectOf(name)));
}

// npm puts all packages side by side, where each finds what only another declared. So each of ours moves to
// a project of its own, as with pnpm.
beforeAll(async () => {
  await installTarballs(together, tarballs, Object.keys(tarballs));
  for (const manifest of manifests) {
    const { name } = manifest;
    await move(rename, placeOf(name, together), placeOf(name, projectOf(name)));
    for (const other of requirementsOf(manifest)) await reveal(other, name);
  }
});

describe.for(manifests)('$name alone', (manifest) => {
  const entries = entriesOf(manifest).sort((a, b) => Number(a in PEER_OF_ENTRY) - Number(b in PEER_OF_ENTRY));

  it.for(entries)('gives the same names from %s to import and to require', async (entry) => {
    if (entry in PEER_OF_ENTRY) await reveal(PEER_OF_ENTRY[entry], manifest.name);
    const program = `
      const namesIn = (module) => Object.keys(module).sort();
      import('${entry}').then((module) => assert.deepStrictEqual(namesIn(module), namesIn(require('${entry}'))));`;
    await run(projectOf(manifest.name), ['node', '--eval', program]);
  });
});

it.for([
  { module: 'node16', moduleResolution: 'node16', extensions: ['mts', 'cts'] },
  { module: 'esnext', moduleResolution: 'bundler', extensions: ['ts'] },
])('passes strict TypeScript with $moduleResolution resolution', async ({ extensions, ...options }) => {
  const files = [];
  for (const manifest of manifests) {
    const code = entriesOf(manifest).map((entry, index) => `export * as entry${index} from '${entry}';\n`);
    for (const extension of extensions) {
      const file = join(projectOf(manifest.name), `consumer.${extension}`);
      await writeFile(file, code.join(''));
      files.push(file);
    }
  }
  // Node's types are the user's to bring.
  const environment = { target: 'es2022', types: ['node'], typeRoots: [join(ROOT, 'node_modules/@types')] };
  const compilerOptions = { ...options, ...environment, strict: true, skipLibCheck: false, noEmit: true };
  await writeFile(join(apart, 'tsconfig.json'), JSON.stringify({ compilerOptions, files }));
  await run(ROOT, ['npx', 'tsc', '--project', apart]);
});
