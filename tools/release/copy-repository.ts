import { existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { run } from './run.js';
import { ROOT } from './workspace.js';

/** Clones this repository and commits the working tree there. A clone shares the original's Nx cache. */
export async function copyRepository(folder: string): Promise<void> {
  await run(ROOT, ['git', 'clone', '--quiet', '--no-checkout', '.', folder]);
  const listed = await run(ROOT, ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  const files = listed.split('\0').filter((file) => file && existsSync(join(ROOT, file)));
  await Promise.all(files.map((file) => cp(join(ROOT, file), join(folder, file))));

  const git = (...args: string[]) => run(folder, ['git', ...args]);
  await git('config', 'user.name', 'Release check');
  await git('config', 'user.email', 'release-check@example.invalid');
  await git('add', '--all');
  await git('commit', '--allow-empty', '--no-gpg-sign', '--message', 'Take the working tree');
  // The original may be on no branch, as in a pull request's checks.
  await git('switch', '--force-create', 'release-check');
}
