import type { Progress } from '@kbqa/answerer';
import cliProgress from 'cli-progress';
import { printable } from './terminal.js';

/** A log gets a line when a stage starts, and then one this often. */
const PLAIN_LINE_MILLISECONDS = 10_000;
const BAR_WIDTH = 20;

interface Stage {
  name: string;
  startedAt: number;
  /** A resumed run starts part of the way through, which says nothing of its speed. */
  doneAtStart: number;
}

/** Shows progress as a bar on a terminal, and as sparse plain lines anywhere else. */
export class ProgressDisplay {
  private stage: Stage | undefined;
  private bar: cliProgress.SingleBar | undefined;
  private printedAt = -Infinity;
  private isPlain = false;

  constructor(
    private readonly stream: NodeJS.WritableStream & { isTTY?: boolean } = process.stderr,
    private readonly now = () => performance.now(),
  ) {}

  readonly onProgress = (progress: Progress): void => {
    const { stage: name, done, total } = progress;
    const now = this.now();
    if (name !== this.stage?.name || done < this.stage.doneAtStart) {
      if (name !== this.stage?.name) this.printedAt = -Infinity;
      this.clear();
      this.stage = { name, startedAt: now, doneAtStart: done };
    }
    const status = statusOf(progress, this.stage, now);
    if (!this.isPlain && this.stream.isTTY && process.env.TERM !== 'dumb') {
      this.draw(name, total ? done / total : undefined, status);
    } else if (now - this.printedAt >= PLAIN_LINE_MILLISECONDS) {
      this.printedAt = now;
      this.onNote(status ? `${name}: ${status}` : name);
    }
  };

  readonly onNote = (note: string): void => {
    this.clear();
    for (const line of note.split('\n')) this.stream.write(`${printable(line)}\n`);
  };

  /** Takes the bar off the screen. */
  clear(): void {
    this.bar?.stop();
    this.bar = undefined;
  }

  /** From now on progress may come between results, which a bar would overwrite. */
  turnPlain(): void {
    this.clear();
    this.isPlain = true;
  }

  private draw(name: string, share: number | undefined, status: string): void {
    const payload = { name, status: printable(status) };
    if (this.bar) return this.bar.update(share ?? 0, payload);
    this.bar = new cliProgress.SingleBar(
      {
        stream: this.stream,
        format: share === undefined ? '{name} {status}' : '{name} {bar} {status}',
        barsize: BAR_WIDTH,
        clearOnComplete: true,
        // Cuts long lines and changes no terminal mode, so Ctrl+C needs no handler to tidy up.
        linewrap: true,
        gracefulExit: false,
      },
      cliProgress.Presets.shades_classic,
    );
    this.bar.start(1, share ?? 0, payload);
  }
}

/** Runs a job with a display, and leaves no bar behind, even if it fails. */
export async function withProgress<Result>(
  job: (listeners: Pick<ProgressDisplay, 'onProgress' | 'onNote'>) => Promise<Result>,
): Promise<Result> {
  const display = new ProgressDisplay();
  return job({ onProgress: display.onProgress, onNote: display.onNote }).finally(() => display.clear());
}

function statusOf({ done, total, detail }: Progress, { startedAt, doneAtStart }: Stage, now: number): string {
  const parts: string[] = [];
  if (total) parts.push(`${Math.floor((100 * done) / total)}%`);
  if (total && done > doneAtStart && done < total && now - startedAt >= 1000) {
    parts.push(`${duration(((total - done) * (now - startedAt)) / (done - doneAtStart))} left`);
  }
  if (detail) parts.push(detail);
  return parts.join(', ');
}

export function duration(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  return minutes > 0 ? `${minutes} min ${seconds % 60} s` : `${seconds} s`;
}
