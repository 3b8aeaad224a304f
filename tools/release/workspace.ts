import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Manifest {
  name: string;
  version: string;
  bin?: Record<string, string>;
  publishConfig?: Record<string, string>;
  exports: Record<string, Record<string, unknown>>;
  dependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
  peerDependenciesMeta?: Record<string, { optional?: boolean }>;
}

export const ROOT = join(import.meta.dirname, '..', '..');

export const manifestIn = (folder: string): Manifest =>
  JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Manifest;

export const packageFolders = (root = ROOT): string[] =>
  readdirSync(join(root, 'packages')).map((name) => join(root, 'packages', name));

/** What npm installs along with a package: its dependencies, and the peers that are not optional. */
export function requirementsOf({ dependencies, peerDependencies, peerDependenciesMeta }: Manifest): string[] {
  const peers = Object.keys(peerDependencies ?? {}).filter((name) => !peerDependenciesMeta?.[name]?.optional);
  return [...Object.keys(dependencies ?? {}), ...peers];
}

/** The path of a tool that this folder's own package.json brings. */
export const tool = (name: string): string => join(import.meta.dirname, 'node_modules', '.bin', name);
