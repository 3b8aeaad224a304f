import { readFileSync } from 'node:fs';
import { parseDocuments } from '@kbqa/manual-import';
import { ManualQa } from '../src/index.js';

export const CAMERA_FILE = new URL('camera.md', import.meta.url).pathname;

export async function manualOf(markdown, options = {}) {
  return ManualQa.build(await parseDocuments('camera.md', new TextEncoder().encode(markdown)), options);
}

export const camera = (options = {}) => manualOf(readFileSync(CAMERA_FILE, 'utf8'), options);
