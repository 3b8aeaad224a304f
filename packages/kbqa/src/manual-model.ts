import type {
  ManualAnswer,
  ManualAnswerer,
  ManualAskOptions,
  ManualOverview,
  ManualReport,
  Source,
} from '@kbqa/answerer';
import { readSameKind } from './folder-kind.js';
import { manualQa, type Manual, type RunOptions } from './manual-peer.js';
import { Versions } from './versions.js';

/** A model of manuals. */
export class ManualModel implements ManualAnswerer {
  readonly kind = 'manual';
  readonly #versions: Versions<Manual, ManualOverview>;
  readonly #reopening: RunOptions;

  /** @internal */
  constructor(manual: Manual, { threads, onProgress }: RunOptions) {
    this.#versions = new Versions(manual, (version) => version.close());
    this.#reopening = { threads, onProgress };
  }

  /** What was indexed, and which files were skipped. */
  get report(): ManualReport {
    return this.#versions.current.report;
  }

  async ask(question: string, options?: ManualAskOptions): Promise<ManualAnswer> {
    return this.#versions.current.ask(question, options);
  }

  async askMany(questions: readonly string[], options?: ManualAskOptions): Promise<ManualAnswer[]> {
    return this.#versions.current.askMany(questions, options);
  }

  /** The confidence that is certified for an error rate. If there is none, the error says what is missing. */
  thresholdFor(maxError: number): number {
    return this.#versions.current.thresholdFor(maxError);
  }

  /** The documents, some questions that they answer, and what each error rate costs in coverage. */
  async overview({ maxError }: Pick<ManualAskOptions, 'maxError'> = {}): Promise<ManualOverview> {
    return this.#versions.overview(maxError, (manual) => manual.overview({ maxError }));
  }

  /** Every section with this id, heading or document name, whole. */
  sections(name: string): Omit<Source, 'probability'>[] {
    return this.#versions.current.sections(name);
  }

  /** Replaces any model in the folder in one step, and touches no other file there. */
  async save(folder: string): Promise<void> {
    await this.#versions.current.save(folder);
  }

  /** Becomes the model that a folder holds now, unless that one is damaged or cannot certify `maxError`. */
  async reload(folder: string, { maxError }: Pick<ManualAskOptions, 'maxError'> = {}): Promise<void> {
    const { openManual } = await manualQa();
    await this.#versions.replace(
      async () => openManual((await readSameKind(folder, true)).files, this.#reopening),
      (manual) => maxError === undefined || manual.thresholdFor(maxError),
    );
  }

  /** Frees the checkpoints, once the questions in flight are answered. */
  async close(): Promise<void> {
    await this.#versions.close();
  }
}
