import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { MANIFEST_FILE } from '@kbqa/answerer/node';
import { openShowingProgress, type AnyModel } from './open.js';
import { tell } from './terminal.js';

export interface LiveFlags {
  maxError?: number;
  threads?: number;
}

/** Polling also sees a network drive, a replaced folder and a moved link, which file events miss. */
const POLL_MILLISECONDS = 500;

/** Changes whenever the file is written or replaced. */
const stampOf = (file: string): Promise<string> =>
  stat(file).then(
    ({ ino, size, mtimeMs, ctimeMs }) => `${ino} ${size} ${mtimeMs} ${ctimeMs}`,
    () => 'missing',
  );

async function stampOfAll(folder: string): Promise<string> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  const files = entries.filter((entry) => entry.name.startsWith('kbqa.') && !entry.isDirectory());
  return (await Promise.all(files.map(({ name }) => stampOf(join(folder, name))))).join();
}

/** Lends `use` a model that follows its folder, and closes it afterwards. */
export async function withLiveModel(
  folder: string,
  { maxError, threads }: LiveFlags,
  use: (model: AnyModel) => Promise<void>,
): Promise<void> {
  const manifest = join(folder, MANIFEST_FILE);
  // Stamps are taken before reading, so a model that is saved meanwhile is not missed.
  let served = await stampOf(manifest);
  const model = await openShowingProgress(folder, threads);
  let isInUse = true;
  let refused = { stamp: '', reason: '' };

  async function reloadIfChanged(): Promise<void> {
    const current = await stampOf(manifest);
    if (current === served) return;
    // A copy in progress looks damaged until its last file arrives, so any change earns another try.
    const stamp = `${current} ${await stampOfAll(folder)}`;
    if (stamp === refused.stamp) return;
    try {
      await model.reload(folder, { maxError });
      [served, refused] = [current, { stamp: '', reason: '' }];
      tell(`Now serving the new model in ${folder}.`);
    } catch (error) {
      const reason = (error as Error).message;
      if (isInUse && reason !== refused.reason)
        tell(`Still serving the old model. The new one is refused: ${reason}`);
      refused = { stamp, reason };
    }
  }

  void (async () => {
    while (await sleep(POLL_MILLISECONDS, true, { ref: false }).then(() => isInUse)) await reloadIfChanged();
  })();
  try {
    await use(model);
  } finally {
    isInUse = false;
    await model.close();
  }
}

/** Resolves at the first SIGINT or SIGTERM. A second one ends the process at once, as usual. */
export function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    const stop = () => {
      process.off('SIGINT', stop).off('SIGTERM', stop);
      resolve();
    };
    process.on('SIGINT', stop).on('SIGTERM', stop);
  });
}
