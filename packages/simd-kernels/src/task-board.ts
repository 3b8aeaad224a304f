import { TASKS } from './binary.js';

/** The places of the 32-bit counters through which threads share out a job. */
export const UNCLAIMED = 0;
export const UNFINISHED = 16;
export const FAILED = 17;
export const COUNT = 18;
export const PAGES = 19;
export const COUNTERS = 32;

/** A task is written as: its kernel, how many parameters, the job's scratch and each thread's share, the parameters. */
export const TASK_LENGTH = 20;
export const TASK_HEADER = 4;
export const MOST_TASKS = 1024;

/** Long enough to bridge the jobs of one call. Waking a thread that sleeps costs about as much. */
const SPIN_MILLISECONDS = 0.15;

/** What a worker thread is given as `workerData`. */
export interface Board {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  counters: Int32Array;
  tasks: Float64Array;
}

/** A worker's whole program. It is text, so that it needs no file and no bundler rewrites it. */
export const WORKER_SOURCE = `
import('node:worker_threads').then(({ workerData: { module, memory, counters, tasks, thread } }) => {
  const { exports } = new WebAssembly.Instance(module, { env: { memory } });
  const kernels = ${JSON.stringify(TASKS)}.map((name) => exports[name]);
  let pages = 0;
  for (;;) {
    const sleepAt = performance.now() + ${SPIN_MILLISECONDS};
    for (let spins = 1; Atomics.load(counters, ${UNCLAIMED}) === 0; spins++) {
      if (spins % 256 === 0 && performance.now() > sleepAt) Atomics.wait(counters, ${UNCLAIMED}, 0);
    }
    for (let left; (left = exports.claim(counters.byteOffset)) > 0; ) {
      const at = (counters[${COUNT}] - left) * ${TASK_LENGTH};
      try {
        // Growing by nothing makes this thread see how far another has grown the memory.
        if (pages < counters[${PAGES}]) pages = memory.grow(0);
        const parameters = [tasks[at + 2] + thread * tasks[at + 3]];
        for (let index = 0; index < tasks[at + 1]; index++) parameters.push(tasks[at + ${TASK_HEADER} + index]);
        kernels[tasks[at]](...parameters);
      } catch {
        Atomics.store(counters, ${FAILED}, 1);
      }
      if (Atomics.sub(counters, ${UNFINISHED}, 1) === 1) Atomics.notify(counters, ${UNFINISHED});
    }
  }
});`;
