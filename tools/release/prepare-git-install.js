// npm runs this in its own clone when another project installs this repository from a git URL, and then
// packs the clone. It also runs it after a contributor's `npm install`, which should not wait for a build.
import { isAbsolute, join, relative } from 'node:path';

const root = join(import.meta.dirname, '..', '..');
const calledFrom = relative(root, process.env.INIT_CWD ?? root);

if (calledFrom.startsWith('..') || isAbsolute(calledFrom)) await import('./prepack.js');
