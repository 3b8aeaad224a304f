import type { ModelFiles } from '@kbqa/answerer';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Checkpoint } from './checkpoint.js';
import type { Listeners } from './models.js';
import { PROMPTS_FILE, promptSettingsOf } from './sentence-settings.js';

async function openWithWeights(nameOrFolder: string, listeners: Listeners): Promise<Checkpoint> {
  const checkpoint = await Checkpoint.open(nameOrFolder, listeners);
  if (checkpoint.safetensors.length === 0) throw checkpoint.lacks('model.safetensors');
  await checkpoint.fetch(checkpoint.safetensors);
  return checkpoint;
}

/** The local folder that holds a checkpoint's config, tokenizer, safetensors and sentence-transformers files. */
export async function fetchCheckpoint(nameOrFolder: string, listeners: Listeners = {}): Promise<string> {
  return (await openWithWeights(nameOrFolder, listeners)).folder;
}

/** The same files as bytes, by their relative paths. */
export async function readCheckpoint(nameOrFolder: string, listeners: Listeners = {}): Promise<ModelFiles> {
  const checkpoint = await openWithWeights(nameOrFolder, listeners);
  const files: ModelFiles = {};
  for (const path of [...checkpoint.settings, ...checkpoint.safetensors])
    files[path] = await readFile(join(checkpoint.folder, path), { signal: listeners.signal });
  // Files have no name, so prompts that are known by the name must be written down.
  const settings = promptSettingsOf(checkpoint);
  if (settings.prompts) files[PROMPTS_FILE] = new TextEncoder().encode(JSON.stringify(settings));
  return files;
}
