import type {
  ManualAnswerer,
  ManualQuestion,
  ManualReport,
  ModelFiles,
  Progress,
  SkippedFile,
} from '@kbqa/answerer';
import type { KbIndex } from '@kbqa/kb-index';
import { EXTENSIONS } from './manual-extensions.js';
import { explainMissing } from './missing-package.js';

// These describe `@kbqa/manual-qa`, so that kbqa's own types compile for someone who has not installed it.

/** Each is a name on the Hugging Face hub, or a folder. `false` leaves it out. */
export interface Checkpoints {
  /** Embeds questions, and passages too unless there is a `passageEncoder`. */
  encoder?: string;
  passageEncoder?: string;
  /** A cross-encoder that orders the best passages. */
  reranker?: string | false;
  /** Finds the span that answers a factoid. */
  reader?: string | false;
  /** A T5 model, such as UnifiedQA. */
  generator?: string | false;
  /** A TAPAS model, which answers the questions about tables. It needs `@kbqa/table-qa`. */
  tableModel?: string | false;
  /** Runs the reranker as K-BERT, which reads the facts of `kb` with each passage. It needs `@kbqa/text-encoder`. */
  kBert?: boolean;
}

export interface RunOptions {
  threads?: number;
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
}

export interface Manual extends ManualAnswerer {
  readonly report: ManualReport;
  save(folder: string): Promise<void>;
  close(): void | Promise<void>;
}

interface IndexOptions extends Checkpoints, RunOptions {
  out?: string;
  questions?: ManualQuestion[];
  kb?: KbIndex | false;
  onMisfit?: (label: ManualQuestion) => void;
  onSkipped?: (skipped: SkippedFile) => void;
}

interface ManualQa {
  indexManual: (paths: string[], options: IndexOptions) => Promise<Manual>;
  openManual: (files: ModelFiles, options: RunOptions) => Promise<Manual>;
}

/** It is a peer of `@kbqa/checkpoints`, and is named by a variable so that no bundler looks for it here. */
const RUNTIME = '@huggingface/transformers';

export async function manualQa(): Promise<ManualQa> {
  const { indexManual, openManual } = await importManualQa();
  return {
    indexManual: (paths, options) => indexManual(paths, { ...options, ...EXTENSIONS }),
    openManual: (files, options) => openManual(files, { ...options, ...EXTENSIONS }),
  };
}

/** @internal */
export async function importManualQa() {
  // Bundlers take an import for optional only inside `try`.
  try {
    const peer = await import('@kbqa/manual-qa/node');
    await import(/* webpackIgnore: true */ /* @vite-ignore */ RUNTIME);
    return peer;
  } catch (cause) {
    throw explainMissing(
      cause,
      `Manuals need two more packages. Run "npm install @kbqa/manual-qa ${RUNTIME}".`,
    );
  }
}
