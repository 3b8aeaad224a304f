import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '@kbqa/kb-index';
import { MANIFEST_FILE } from './manifest.js';

/**
 * Call it before reading a model, and call what it gives just before saving over that model. It throws if another
 * command has saved in between, since that command's corrections or facts would be lost.
 */
export async function expectSoleWriter(folder: string): Promise<() => Promise<void>> {
  const file = join(folder, MANIFEST_FILE);
  const read = async (): Promise<string> => (existsSync(file) ? readFile(file, 'utf8') : '');
  const before = await read();
  return async () => {
    if ((await read()) === before) return;
    const message = 'Another command saved a model here meanwhile, so this one was not saved. Run it again.';
    throw new InputError(message, { file: folder });
  };
}
