// npm runs this before it packs or publishes any package, so that none leaves with a stale or missing build.
import { exec } from 'node:child_process';
import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { promisify } from 'node:util';
import { lock } from 'proper-lockfile';

const SETTINGS = ['LICENSE', 'nx.json', 'package-lock.json', 'tsconfig.base.json', 'tools/tsup.config.ts'];
const RECORD = '.cache/packed-build';

const filesIn = (folder) =>
  readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => name !== 'node_modules')
    .flatMap((entry) => (entry.isDirectory() ? filesIn(join(folder, entry.name)) : join(folder, entry.name)));

function hashOf(files) {
  const hash = createHash('sha256');
  for (const file of files) hash.update(`${file}\0`).update(readFileSync(file));
  return hash.digest('hex');
}

const isBuilt = (file) => ['dist', 'LICENSE'].includes(file.split(sep)[2]);
// Packing writes the generated files again, while another package may be here reading them.
const isSource = (file) => !isBuilt(file) && !file.endsWith('.generated.ts');
const hashOfSource = () => hashOf([...SETTINGS, ...filesIn('packages').filter(isSource)]);
const hashOfBuild = () => hashOf(filesIn('packages').filter(isBuilt));

async function buildIfChanged() {
  const source = hashOfSource();
  if (existsSync(RECORD) && readFileSync(RECORD, 'utf8') === source + hashOfBuild()) return;
  // The output is held back unless the build fails, since `npm pack --json` owns stdout.
  await promisify(exec)('nx run-many --targets build --output-style static-failures-only').catch((error) => {
    throw new Error(`The build failed, so nothing is packed.\n${error.stdout}${error.stderr}`);
  });
  for (const name of readdirSync('packages')) copyFileSync('LICENSE', join('packages', name, 'LICENSE'));
  writeFileSync(RECORD, source + hashOfBuild());
}

process.chdir(join(import.meta.dirname, '..', '..'));
mkdirSync('.cache', { recursive: true });

// `changeset publish` packs many packages at once. The first builds them all, and the others wait for it.
const retries = { forever: true, maxTimeout: 1000 };
const unlock = await lock(RECORD, { realpath: false, stale: 30_000, retries });
await buildIfChanged().finally(unlock);
