import { InputError } from '@kbqa/kb-index';

/** A model's files by name. They hold data, never code. */
export type ModelFiles = Record<string, Uint8Array>;

export interface StoredModel {
  /** What opens the files, such as "bayesian" or "index". */
  kind: string;
  files: ModelFiles;
}

export interface Manifest {
  format: 'kbqa';
  version: number;
  kind: string;
  files: Record<string, { bytes: number; sha256: string }>;
}

/** Gives the SHA-256 in hexadecimal. */
export type Digest = (bytes: Uint8Array) => string | Promise<string>;

export const MANIFEST_FILE = 'kbqa.manifest.json';
const FORMAT_VERSION = 1;
const PLAIN_NAME = /^\w[\w.-]*$/;
const REMEDY = 'Copy the folder again, or build it again with kbqa.';

/** A file is stored under its content's name, so a new model never overwrites a part of the old one. */
export const storedName = (name: string, sha256: string): string => `kbqa.${name}.${sha256.slice(0, 16)}`;

/** Both ends are fixed, so that a user's "old-…" or "….bak" copy is not taken for ours. */
export const isStoredName = (name: string): boolean => /^kbqa\.\w[\w.-]*\.[\da-f]{16}$/.test(name);

export async function createManifest({ kind, files }: StoredModel, digest: Digest): Promise<Manifest> {
  const manifest: Manifest = { format: 'kbqa', version: FORMAT_VERSION, kind, files: {} };
  for (const [name, bytes] of Object.entries(files)) {
    if (!PLAIN_NAME.test(name)) {
      throw new Error(`A model's file cannot be named "${name}". Use letters, digits, dots and dashes.`);
    }
    manifest.files[name] = { bytes: bytes.length, sha256: await digest(bytes) };
  }
  return manifest;
}

/** `file` names the manifest in messages. */
export function parseManifest(bytes: Uint8Array, file = MANIFEST_FILE): Manifest {
  const damaged = (cause?: unknown) => new InputError(`This file is damaged. ${REMEDY}`, { file, cause });
  let manifest: Partial<Manifest> | null;
  try {
    manifest = JSON.parse(new TextDecoder().decode(bytes)) as Partial<Manifest> | null;
  } catch (cause) {
    throw damaged(cause);
  }
  if (manifest?.format !== 'kbqa' || typeof manifest.version !== 'number') throw damaged();
  if (manifest.version > FORMAT_VERSION) {
    const versions = `format ${manifest.version}, and this one reads format ${FORMAT_VERSION}`;
    throw new InputError(`A newer version of kbqa wrote this in ${versions}. Upgrade kbqa.`, { file });
  }
  const isWhole =
    manifest.version === FORMAT_VERSION &&
    typeof manifest.kind === 'string' &&
    manifest.files instanceof Object &&
    Object.entries(manifest.files).every(
      ([name, entry]) =>
        PLAIN_NAME.test(name) && Number.isInteger(entry?.bytes) && /^[\da-f]{64}$/.test(entry.sha256),
    );
  if (!isWhole) throw damaged();
  return manifest as Manifest;
}

/**
 * Reads `folder/name`, and gives nothing for a file that is not there. For all but the manifest, it is told
 * how many bytes to expect.
 */
export type Load = (file: string, expectedBytes?: number) => Promise<Uint8Array | undefined>;

/** Loads a model folder from anywhere, such as a web server, and checks every file against the manifest. */
export async function loadFolder(folder: string, load: Load, digest: Digest): Promise<StoredModel> {
  const pathOf = (name: string) => (/[/\\]$|^$/.test(folder) ? folder + name : `${folder}/${name}`);
  const manifestBytes = await load(pathOf(MANIFEST_FILE));
  if (!manifestBytes) {
    const message = `There is no model here, since ${MANIFEST_FILE} is missing. Make one with "kbqa train" or "kbqa manual".`;
    throw new InputError(message, { file: folder });
  }
  const manifest = parseManifest(manifestBytes, pathOf(MANIFEST_FILE));
  const loading = Object.entries(manifest.files).map(async ([name, expected]) => {
    const file = pathOf(storedName(name, expected.sha256));
    const refusal = (fault: string) => new InputError(`This file is ${fault}. ${REMEDY}`, { file });
    const bytes = await load(file, expected.bytes);
    if (!bytes) throw refusal('missing');
    if (bytes.length !== expected.bytes) {
      throw refusal(`damaged: it has ${bytes.length} bytes, but should have ${expected.bytes}`);
    }
    if ((await digest(bytes)) !== expected.sha256) throw refusal('damaged: its checksum is wrong');
    return [name, bytes] as const;
  });
  return { kind: manifest.kind, files: Object.fromEntries(await Promise.all(loading)) };
}
