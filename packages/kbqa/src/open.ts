import { readFolder, type StoredModel } from '@kbqa/answerer/node';
import { MANUAL } from './folder-kind.js';
import { ManualModel } from './manual-model.js';
import { manualQa, type RunOptions } from './manual-peer.js';
import { openFactModel, type KbqaModel, type OpenOptions, type UpdateOptions } from './model.js';

export type AnyModel = KbqaModel | ManualModel;

/**
 * Opens whatever model a folder holds, and its `kind` tells which. `Model` only says what you expect. `onProgress`
 * and `signal` serve a model of manuals, which may have checkpoints to download.
 */
export async function open<Model extends KbqaModel | ManualModel = KbqaModel>(
  folder: string,
  options: OpenOptions & UpdateOptions = {},
): Promise<Model> {
  const stored = await readFolder(folder);
  return (await (stored.kind === MANUAL
    ? openManualModel(stored, options)
    : openFactModel(folder, options, stored))) as Model;
}

/** For the commands. Only a manual has progress to show, so only it loads the display. */
export async function openShowingProgress(folder: string, threads: number | undefined): Promise<AnyModel> {
  const stored = await readFolder(folder);
  if (stored.kind !== MANUAL) return openFactModel(folder, { threads }, stored);
  const { ProgressDisplay } = await import('./progress-display.js');
  const display = new ProgressDisplay();
  // The display outlives the opening, since a question or a reload may need a checkpoint that is not here yet.
  return openManualModel(stored, { threads, onProgress: display.onProgress }).finally(() =>
    display.turnPlain(),
  );
}

async function openManualModel({ files }: StoredModel, options: RunOptions): Promise<ManualModel> {
  const { openManual } = await manualQa();
  return new ManualModel(await openManual(files, options), options);
}
