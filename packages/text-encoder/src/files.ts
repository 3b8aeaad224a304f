import { InputError } from '@kbqa/kb-index';
import { readTensors, type StoredTensor } from '@kbqa/training';

/** A checkpoint's files, by their relative paths with forward slashes. */
export type CheckpointFiles = Record<string, Uint8Array>;

export const WEIGHTS_FILE = 'model.safetensors';
export const CONFIG_FILE = 'config.json';

function fileOf(files: CheckpointFiles, path: string): Uint8Array {
  if (path in files) return files[path];
  throw new InputError(`The checkpoint has no ${path}. Give a BERT in Hugging Face's safetensors layout.`);
}

export const readText = (files: CheckpointFiles, path: string): string =>
  new TextDecoder().decode(fileOf(files, path));

/** Gives `absent`, if there is one, in place of a missing file. */
export function readJson<Content>(files: CheckpointFiles, path: string, absent?: Content): Content {
  if (absent !== undefined && !(path in files)) return absent;
  const text = readText(files, path);
  try {
    return JSON.parse(text) as Content;
  } catch {
    throw new InputError(`The checkpoint's ${path} is not JSON. Download it again.`);
  }
}

export function readWeights(files: CheckpointFiles): Map<string, StoredTensor> {
  const bytes = fileOf(files, WEIGHTS_FILE);
  try {
    return readTensors(bytes);
  } catch (cause) {
    throw new InputError(`The checkpoint's ${WEIGHTS_FILE} is damaged. Download it again.`, { cause });
  }
}

export const jsonFile = (content: unknown): Uint8Array =>
  new TextEncoder().encode(`${JSON.stringify(content, null, 2)}\n`);
