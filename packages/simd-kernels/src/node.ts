import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { Kernels } from './kernels.js';
import { Runtime, type StartWorker } from './runtime.js';
import { checkCounts } from './sizes.js';
import { WORKER_SOURCE } from './task-board.js';

export interface KernelOptions {
  /** Counts the calling thread. The default is the number of cores, up to 4. */
  threads?: number;
}

const MOST_THREADS = 256;

const startWorker: StartWorker = (board, thread) => {
  // With no flags and no environment, a worker skips the loaders that the program itself runs with.
  const worker = new Worker(WORKER_SOURCE, {
    eval: true,
    execArgv: [],
    env: {},
    workerData: { ...board, thread },
  });
  // A worker that cannot start claims no task, so the other threads do its share.
  worker.on('error', () => undefined);
  worker.unref();
  return () => void worker.terminate();
};

/** Kernels that share large jobs with worker threads. It does not wait for them to start. */
export function createKernels({
  threads = Math.min(availableParallelism(), 4),
}: KernelOptions = {}): Promise<Kernels> {
  return new Promise((resolve) => {
    checkCounts({ threads }, 1);
    if (threads > MOST_THREADS)
      throw new RangeError(`threads must be at most ${MOST_THREADS}, but it is ${threads}.`);
    resolve(new Kernels(new Runtime(threads, startWorker)));
  });
}
