import { readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { manifestIn, packageFolders } from './workspace.js';

/** Matches the target of each Markdown link or picture that is a path, with any `#heading` after it. */
export const RELATIVE_LINK = /(?<=\]\()(?![a-z]+:|#)[^)\s]+(?=\))/g;

/**
 * Writes the repository's web address into every package of a checkout that is about to be published.
 * Provenance needs it in the manifest, and a README's links need it to work on the registry's pages.
 */
export async function setRepository(root: string, address: string, commit: string): Promise<void> {
  for (const folder of packageFolders(root)) {
    const directory = `packages/${basename(folder)}`;
    const manifest = {
      ...manifestIn(folder),
      repository: { type: 'git', url: `git+${address}.git`, directory },
      homepage: `${address}/tree/HEAD/${directory}#readme`,
      bugs: `${address}/issues`,
    };
    await writeFile(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);

    const absolute = (path: string) => {
      const view = /\.(png|svg|jpg|gif)$/.test(path) ? 'raw' : 'blob';
      return new URL(path, `${address}/${view}/${commit}/${directory}/`).href;
    };
    const readme = join(folder, 'README.md');
    await writeFile(readme, (await readFile(readme, 'utf8')).replace(RELATIVE_LINK, absolute));
  }
}
