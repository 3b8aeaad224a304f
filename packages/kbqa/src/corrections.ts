import { existsSync } from 'node:fs';
import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { holdsManifest, readFolder } from '@kbqa/answerer/node';
import { InputError, type LabelledQuestion } from '@kbqa/kb-index';
import { recipeOf } from '@kbqa/pipeline';

const VERSION = 1;

/** Corrections wait here from the moment they are given until a saved model holds them. */
const pendingFile = (folder: string): string => join(folder, 'kbqa.pending-corrections.json');

const bare = ({ question, subject, path, answers }: LabelledQuestion) => ({
  question,
  subject,
  path,
  answers,
});

export async function readPending(folder: string): Promise<LabelledQuestion[]> {
  const file = pendingFile(folder);
  if (!existsSync(file)) return [];
  const text = await readFile(file, 'utf8');
  try {
    const { version, corrections } = JSON.parse(text) as { version: number; corrections: LabelledQuestion[] };
    if (version === VERSION) return corrections.map(bare);
  } catch (cause) {
    throw new InputError('These corrections are damaged. Mend the file, or remove it.', { file, cause });
  }
  throw new InputError('Another version of kbqa wrote these corrections. Upgrade kbqa.', { file });
}

async function writePending(folder: string, corrections: readonly LabelledQuestion[]): Promise<void> {
  const file = pendingFile(folder);
  if (corrections.length === 0) return rm(file, { force: true });
  const text = JSON.stringify({ version: VERSION, corrections: corrections.map(bare) }, null, 2);
  await writeFile(`${file}.partial`, `${text}\n`, { flush: true });
  await rename(`${file}.partial`, file);
}

export async function addPending(folder: string, corrections: readonly LabelledQuestion[]): Promise<void> {
  await writePending(folder, [...(await readPending(folder)), ...corrections]);
}

/** Any that were given while the model was training go on waiting. */
export async function clearPending(folder: string, learned: readonly LabelledQuestion[]): Promise<void> {
  const keyOf = (correction: LabelledQuestion): string => JSON.stringify(bare(correction));
  const keys = new Set(learned.map(keyOf));
  await writePending(
    folder,
    (await readPending(folder)).filter((correction) => !keys.has(keyOf(correction))),
  );
}

/** All the corrections in a folder, learned or waiting, oldest first. */
export async function correctionsIn(
  folder: string,
  onNote?: (note: string) => void,
): Promise<LabelledQuestion[]> {
  const pending = await readPending(folder);
  if (!holdsManifest(folder)) return pending;
  try {
    const { files } = await readFolder(folder);
    return 'recipe.json' in files ? [...recipeOf(files).corrections, ...pending] : pending;
  } catch (error) {
    // Training again is the remedy for a damaged model, so that must not stop it.
    if (!(error instanceof InputError)) throw error;
    onNote?.(`The model in ${folder} cannot be read, so any corrections that it learned are not kept.`);
    return pending;
  }
}
