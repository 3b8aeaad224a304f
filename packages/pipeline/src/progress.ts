import { yieldToEventLoop } from '@kbqa/training';
import type { TrainOptions } from './train-options.js';

/** Reports a stage's progress, lets the event loop run, and stops the stage if training was aborted. */
export const reporter =
  (stage: string, { onProgress, signal }: TrainOptions) =>
  async (done: number, total: number): Promise<void> => {
    onProgress?.({ stage, done, total });
    await yieldToEventLoop();
    signal?.throwIfAborted();
  };
