import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { ModelFiles } from '@kbqa/answerer';
import type { Adviser, Syllabus } from '@kbqa/pipeline/open';
import { explainMissing } from './missing-package.js';
import type { SourceOptions } from './sources.js';

async function paraphrase() {
  // Bundlers take an import for optional only inside `try`. Elsewhere a missing package fails the app's build.
  try {
    return await import('@kbqa/paraphrase');
  } catch (cause) {
    throw explainMissing(cause, 'An encoder needs one more package. Run "npm install @kbqa/paraphrase".');
  }
}

export const openAdviser = async (files: ModelFiles): Promise<Adviser> =>
  (await paraphrase()).openAdviser(files);

export const encoderNameOf = async (adviser: Adviser) =>
  (await paraphrase()).encoderNameOf(adviser.toFiles());

/** Loads the encoder now, so that a wrong name is found before any training. */
export async function adviserTrainer(
  name: string,
  { onProgress, signal }: SourceOptions,
): Promise<(syllabus: Syllabus) => Promise<Adviser>> {
  const { loadEncoder, trainAdviser } = await paraphrase();
  // The model keeps the name, and may be opened from another working folder.
  const encoder = await loadEncoder(existsSync(name) ? resolve(name) : name, { onProgress, signal });
  return (syllabus) => trainAdviser(encoder, syllabus, { onProgress, signal });
}
