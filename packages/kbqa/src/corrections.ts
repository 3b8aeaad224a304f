import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { flushFolder, holdsManifest, readFolder } from '@kbqa/answerer/node';
import { InputError, type LabelledQuestion } from '@kbqa/kb-index';

const VERSION = 1;

/**
 * Corrections wait here from the moment they are given until a saved model holds them. Each addition is a file of
 * its own that never changes, so a server can add while a trainer clears, with no lock for a kill to leave behind.
 */
const PENDING_FOLDER = 'kbqa.pending-corrections';

let lastStamp = 0;

/** Names sort by age, within one millisecond too. */
function nextName(): string {
  lastStamp = Math.max(lastStamp + 1, Date.now() * 1000);
  return `${lastStamp}-${randomUUID()}.json`;
}

/** Resolves once the corrections would outlast a power cut. */
export async function addPending(folder: string, given: readonly LabelledQuestion[]): Promise<void> {
  const pending = join(folder, PENDING_FOLDER);
  const file = join(pending, nextName());
  const corrections = given.map(({ question, subject, path, answers }) => ({
    question,
    subject,
    path,
    answers,
  }));
  await mkdir(pending, { recursive: true });
  await writeFile(`${file}.partial`, `${JSON.stringify({ version: VERSION, corrections })}\n`, {
    flush: true,
  });
  await rename(`${file}.partial`, file);
  await Promise.all([flushFolder(pending), flushFolder(folder)]);
}

/** Oldest first, each with its file as its `source`. */
export async function readPending(folder: string): Promise<LabelledQuestion[]> {
  const pending = join(folder, PENDING_FOLDER);
  const names = existsSync(pending)
    ? (await readdir(pending)).filter((name) => /^\d.*\.json$/.test(name))
    : [];
  const additions: LabelledQuestion[][] = [];
  for (const name of names.sort()) additions.push(await readAddition(join(pending, name)));
  return additions.flat();
}

async function readAddition(file: string): Promise<LabelledQuestion[]> {
  try {
    const text = await readFile(file, 'utf8');
    const { version, corrections } = JSON.parse(text) as { version: number; corrections: LabelledQuestion[] };
    if (version === VERSION) return corrections.map((correction) => ({ ...correction, source: file }));
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code === 'ENOENT') return [];
    if (code) throw cause;
    throw new InputError('These corrections are damaged. Mend the file, or remove it.', { file, cause });
  }
  throw new InputError('Another version of kbqa wrote these corrections. Upgrade kbqa.', { file });
}

/** Removes what `readPending` gave. The oldest go first, so a kill cannot revive one that was overruled. */
export async function clearPending(learned: readonly LabelledQuestion[]): Promise<void> {
  for (const file of new Set(learned.map(({ source }) => source))) if (file) await rm(file, { force: true });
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
    // A server only adds corrections, and need not load the trainer.
    const { recipeOf } = await import('@kbqa/pipeline');
    return 'recipe.json' in files ? [...recipeOf(files).corrections, ...pending] : pending;
  } catch (error) {
    // Training again is the remedy for a damaged model, so that must not stop it.
    if (!(error instanceof InputError)) throw error;
    onNote?.(`The model in ${folder} cannot be read, so any corrections that it learned are not kept.`);
    return pending;
  }
}
