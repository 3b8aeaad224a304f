// Tries the apps in docs/examples as a user would: installed from tarballs, outside the checkout.
import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { run } from '../release/run.js';
import { installTarballs, packAll } from '../release/tarballs.js';
import { ROOT } from '../release/workspace.js';
import { answersInNode } from './answers.js';
import { checkNext } from './next.js';
import { checkVite } from './vite.js';

const folder = await mkdtemp(join(tmpdir(), 'kbqa-examples-'));
try {
  const [vite, next] = [join(folder, 'vite'), join(folder, 'next')];
  const tarballs = await packAll(join(folder, 'tarballs'));
  await cp(join(ROOT, 'docs/examples'), folder, { recursive: true });
  for (const project of [vite, next]) await installTarballs(project, tarballs, ['kbqa']);

  await run(next, ['npm', 'run', 'train']);
  await cp(join(next, 'model'), join(vite, 'public/model'), { recursive: true });
  const expected = await answersInNode(next, 'model');

  await checkVite(vite, expected);
  await checkNext(next, expected);
} finally {
  await rm(folder, { recursive: true, force: true });
}
