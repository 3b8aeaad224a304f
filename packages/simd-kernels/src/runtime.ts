import { binary, TASKS, type Exports, type Task } from './binary.js';
import { Heap } from './heap.js';
import {
  COUNT,
  COUNTERS,
  FAILED,
  MOST_TASKS,
  PAGES,
  TASK_HEADER,
  TASK_LENGTH,
  UNCLAIMED,
  UNFINISHED,
  type Board,
} from './task-board.js';

/** A kernel's name and its parameters, after the scratch memory. */
export type Call = readonly [Task, ...number[]];

/** Starts one worker, numbered from 1, and gives the function that stops it. */
export type StartWorker = (board: Board, thread: number) => () => void;

/** Below this many multiplications, sharing a job out costs more than it saves. */
const LEAST_SHARED_WORK = 200_000;
const SPINS_BEFORE_SLEEP = 20_000;

let compiled: WebAssembly.Module | undefined;

function stopAll(stops: (() => void)[]): void {
  for (const stop of stops.splice(0)) stop();
}

/** Workers hold on to the memory, so those of kernels that were dropped without `dispose` are stopped too. */
const abandoned = new FinalizationRegistry(stopAll);

/** The memory, the compiled kernels, and the threads that run them. */
export class Runtime {
  readonly heap = new Heap();
  readonly exports: Exports;
  private readonly board: Board;
  private readonly stops: (() => void)[] = [];
  private disposed = false;

  constructor(
    readonly threads = 1,
    startWorker?: StartWorker,
  ) {
    const { memory } = this.heap;
    compiled ??= new WebAssembly.Module(binary());
    this.exports = new WebAssembly.Instance(compiled, { env: { memory } }).exports as Exports;
    this.board = {
      module: compiled,
      memory,
      counters: new Int32Array(memory.buffer, this.heap.allocate(4 * COUNTERS), COUNTERS),
      tasks: new Float64Array(
        memory.buffer,
        this.heap.allocate(8 * MOST_TASKS * TASK_LENGTH),
        MOST_TASKS * TASK_LENGTH,
      ),
    };
    for (let thread = 1; startWorker && thread < threads; thread++)
      this.stops.push(startWorker(this.board, thread));
    abandoned.register(this, this.stops);
  }

  /** Gives the address of a block of zeros. */
  zeros(bytes: number): number {
    const { untouched } = this.heap;
    const address = this.heap.allocate(bytes);
    if (address < untouched) this.exports.clear(address, Math.min(bytes, untouched - address));
    return address;
  }

  /** Runs calls that do not depend on each other. `work` is roughly their number of multiplications. */
  run(calls: readonly Call[], work: number, scratchBytes = 0): void {
    if (this.disposed) throw new Error('These kernels are disposed. Make new ones with createKernels().');
    const shared = this.threads > 1 && calls.length > 1 && work >= LEAST_SHARED_WORK;
    const share = Math.ceil(scratchBytes / 64) * 64;
    const scratch = this.heap.allocate(share * (shared ? this.threads : 1));
    try {
      if (!shared) return calls.forEach((call) => this.call(call, scratch));
      for (let first = 0; first < calls.length; first += MOST_TASKS) {
        this.share(calls.slice(first, first + MOST_TASKS), scratch, share);
      }
    } finally {
      this.heap.free(scratch);
    }
  }

  dispose(): void {
    this.disposed = true;
    stopAll(this.stops);
  }

  private call([task, ...parameters]: Call, scratch: number): void {
    this.exports[task](scratch, ...parameters);
  }

  /** This thread takes tasks like any other, so a worker that is still starting or asleep delays nothing. */
  private share(calls: readonly Call[], scratch: number, share: number): void {
    const { counters } = this.board;
    this.post(calls, scratch, share);

    let cause: unknown;
    for (let left; (left = this.exports.claim(counters.byteOffset)) > 0;) {
      try {
        this.call(calls[calls.length - left], scratch);
      } catch (error) {
        cause = error;
        Atomics.store(counters, FAILED, 1);
      }
      Atomics.sub(counters, UNFINISHED, 1);
    }
    for (let spins = 0, left; (left = Atomics.load(counters, UNFINISHED)) > 0; spins++) {
      if (spins > SPINS_BEFORE_SLEEP) Atomics.wait(counters, UNFINISHED, left);
    }
    if (Atomics.exchange(counters, FAILED, 0))
      throw new Error(`The ${calls[0][0]} kernel failed.`, { cause });
  }

  private post(calls: readonly Call[], scratch: number, share: number): void {
    const { counters, tasks } = this.board;
    calls.forEach((call, index) => {
      const at = index * TASK_LENGTH;
      tasks[at] = TASKS.indexOf(call[0]);
      tasks[at + 1] = call.length - 1;
      tasks[at + 2] = scratch;
      tasks[at + 3] = share;
      for (let place = 1; place < call.length; place++)
        tasks[at + TASK_HEADER + place - 1] = call[place] as number;
    });
    counters[COUNT] = calls.length;
    counters[PAGES] = this.heap.pages;
    Atomics.store(counters, UNFINISHED, calls.length);
    Atomics.store(counters, UNCLAIMED, calls.length);
    Atomics.notify(counters, UNCLAIMED, calls.length - 1);
  }
}

/** Cuts 0..total into pieces of `size`, and gives each one's start and length to `make`. */
export function inPieces<T>(total: number, size: number, make: (first: number, count: number) => T): T[] {
  const pieces: T[] = [];
  for (let first = 0; first < total; first += size) pieces.push(make(first, Math.min(size, total - first)));
  return pieces;
}
