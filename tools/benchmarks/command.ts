import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const BIN = fileURLToPath(new URL('../../packages/kbqa/bin/kbqa.js', import.meta.url));

/** Makes the command's own process write its peak memory, in kilobytes, as it exits. */
const PEAK_MEMORY = `data:text/javascript,import { writeSync } from 'node:fs'; import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => writeSync(3, String(process.resourceUsage().maxRSS)));`;

export interface Run {
  seconds: number;
  peakMB: number;
  output: string;
}

/** Runs the built command line as a user would, and times it from start to exit. */
export function kbqa(args: readonly (string | number)[], input = ''): Run {
  const start = performance.now();
  const { status, output } = spawnSync(
    process.execPath,
    ['--import', PEAK_MEMORY, BIN, ...args.map(String)],
    {
      input,
      encoding: 'utf8',
      maxBuffer: Infinity,
      stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
    },
  );
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`kbqa ${args.join(' ')} failed:\n${output[2]}`);
  return { seconds, peakMB: (Number(output[3]) * 1024) / 1e6, output: output[1] ?? '' };
}

export const quantile = (values: readonly number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))];

/** Prints figures as one line of JSON, to four digits. */
export function print(figures: object): void {
  const round = (_: string, value: unknown): unknown =>
    typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(4)) : value;
  console.log(JSON.stringify(figures, round));
}
