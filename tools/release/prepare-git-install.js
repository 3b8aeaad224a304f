// npm runs this in its own clone when another project installs this repository from a git URL, and then
// packs the clone. It also runs it after a contributor's `npm install`, which should not wait for a build.
import { readdirSync, realpathSync, renameSync, unlinkSync } from 'node:fs';
import { basename, isAbsolute, join, relative } from 'node:path';

const root = join(import.meta.dirname, '..', '..');
const calledFrom = relative(root, process.env.INIT_CWD ?? root);
const isThrowaway = /^git-clone/.test(basename(root)) && root.includes('_cacache');

/** npm bundles a linked package without its own node_modules, so each package takes its link's place. */
function replaceLinks(scope) {
  for (const link of readdirSync(scope).map((name) => join(scope, name))) {
    const folder = realpathSync(link);
    unlinkSync(link);
    renameSync(folder, link);
  }
}

if (calledFrom.startsWith('..') || isAbsolute(calledFrom)) {
  await import('./prepack.js');
  if (isThrowaway) replaceLinks(join(root, 'node_modules', '@kbqa'));
}
