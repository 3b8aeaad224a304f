import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { checkWritable, MANIFEST_FILE, readFolder, type StoredModel } from '@kbqa/answerer/node';
import { InputError } from '@kbqa/kb-index';

export const MANUAL = 'manual';

export function refuseManual(kind: string, folder: string): void {
  if (kind !== MANUAL) return;
  throw new InputError(
    'This is a model of manuals, so it has no facts and is not trained. To change it, run ' +
      `"kbqa manual FILES... --out ${folder}" again, with --questions for labelled questions.`,
    { file: folder },
  );
}

/** A running model cannot turn into the other kind, since its answers would change their shape. */
export async function readSameKind(folder: string, isManual: boolean): Promise<StoredModel> {
  const stored = await readFolder(folder);
  if ((stored.kind === MANUAL) === isManual) return stored;
  throw new InputError('This folder now holds another kind of model. Start afresh to use that one.', {
    file: folder,
  });
}

/** What a folder's manifest says that it holds, even if its files are damaged or of a newer format. */
export const kindIn = (folder: string): Promise<string | undefined> =>
  readFile(join(folder, MANIFEST_FILE), 'utf8')
    .then((text) => (JSON.parse(text) as { kind?: string }).kind)
    .catch(() => undefined);

/** A model of manuals and one of facts never replace each other, so that a slip in --out loses neither. */
export async function checkReplaceable(folder: string, isManual: boolean): Promise<void> {
  await checkWritable(folder);
  const kind = await kindIn(folder);
  if (kind === undefined || (kind === MANUAL) === isManual) return;
  const held = isManual ? 'facts' : 'a model of manuals, which "kbqa manual" updates';
  throw new InputError(`This folder holds ${held}. Put the new model in another.`, { file: folder });
}
