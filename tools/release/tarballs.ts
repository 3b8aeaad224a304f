import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { run } from './run.js';
import { manifestIn, packageFolders, requirementsOf, ROOT } from './workspace.js';

/** The path of each package's tarball, by the package's name. */
export type Tarballs = Record<string, string>;

/** Builds whatever is out of date, and packs every package as `npm publish` would. */
export async function packAll(destination: string): Promise<Tarballs> {
  const folder = resolve(destination);
  await mkdir(folder, { recursive: true });
  // One package's script builds them all, so the others' need not run.
  await run(ROOT, ['npm', 'run', 'prepack', '--workspace', 'packages/kbqa']);
  await run(ROOT, ['npm', 'pack', '--workspaces', '--ignore-scripts', '--pack-destination', folder]);
  return Object.fromEntries(
    packageFolders()
      .map(manifestIn)
      .map(({ name, version }) => [
        name,
        join(folder, `${name.replace('@', '').replace('/', '-')}-${version}.tgz`),
      ]),
  );
}

/**
 * Runs `npm install` in a project, or in an empty folder. The named packages, and those of this repository
 * that they need, come from the tarballs. They are saved to the project's package.json, so use a copy.
 */
export async function installTarballs(
  projectFolder: string,
  tarballs: Tarballs,
  names: string[],
): Promise<void> {
  const needed = new Set(names);
  const manifests = packageFolders().map(manifestIn);
  // A set's loop also visits what is added on the way.
  for (const name of needed) {
    const manifest = manifests.find((other) => other.name === name);
    if (!manifest) throw new Error(`This repository has no package named ${name}.`);
    for (const other of requirementsOf(manifest)) if (other in tarballs) needed.add(other);
  }
  await startProject(projectFolder);
  await run(projectFolder, [
    'npm',
    'install',
    '--prefer-offline',
    ...[...needed].map((name) => tarballs[name]),
  ]);
}

/** Gives a folder a package.json unless it has one, so that npm installs there and not in a folder above. */
export async function startProject(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  const manifest = join(folder, 'package.json');
  if (!existsSync(manifest)) await writeFile(manifest, '{ "private": true }\n');
}
