import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export type Figures = Record<string, number>;

export const rounded = (value: number): number => Number(value.toPrecision(3));

const megabytes = (bytes: number): number => rounded(bytes / 1e6);

/** Runs a task of index-tasks.ts in a fresh process, so that no task pays for another's memory. */
export function inChild(task: string, inputs: string[], nodeFlags: string[] = []): Figures {
  const script = fileURLToPath(new URL('index-tasks.ts', import.meta.url));
  const output = execFileSync(
    process.execPath,
    [...process.execArgv, '--expose-gc', ...nodeFlags, script, task, ...inputs],
    { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] },
  );
  return JSON.parse(output) as Figures;
}

export function inTemporaryFolder<Result>(work: (folder: string) => Result): Result {
  const folder = mkdtempSync(join(tmpdir(), 'kbqa-index-'));
  try {
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function settledMemory(): number {
  globalThis.gc?.();
  return process.memoryUsage.rss();
}

/** Times a piece of work. `addedMB` is the resident memory that it leaves in use; the others count Node too. */
export async function measured<Result>(work: () => Result | Promise<Result>): Promise<[Result, Figures]> {
  const memoryBefore = settledMemory();
  const [start, cpuStart] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const [seconds, { user, system }] = [(performance.now() - start) / 1000, process.cpuUsage(cpuStart)];
  const memory = settledMemory();
  return [
    result,
    {
      seconds: rounded(seconds),
      cpuSeconds: rounded((user + system) / 1e6),
      addedMB: megabytes(memory - memoryBefore),
      processMB: megabytes(memory),
      peakMB: megabytes(process.resourceUsage().maxRSS * 1024),
    },
  ];
}

/**
 * Calls `lookUp` once on each input, and times all but the first fifth, which warms the compiler up.
 * `lookUp` returns how much it found, so that engines can be seen to agree.
 */
export function rate<Input>(
  name: string,
  inputs: readonly Input[],
  lookUp: (input: Input) => number,
): Figures {
  const timed = inputs.slice(inputs.length / 5);
  let found = 0;
  for (const input of inputs.slice(0, inputs.length / 5)) found += lookUp(input);
  const [start, cpuStart] = [performance.now(), process.cpuUsage()];
  for (const input of timed) found += lookUp(input);
  const seconds = (performance.now() - start) / 1000;
  const { user, system } = process.cpuUsage(cpuStart);
  return {
    [`${name}PerSecond`]: rounded(timed.length / seconds),
    [`${name}PerCpuSecond`]: rounded((timed.length * 1e6) / (user + system)),
    [`${name}Found`]: found,
  };
}
