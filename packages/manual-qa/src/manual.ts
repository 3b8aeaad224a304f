import type {
  ManualAnswer,
  ManualAnswerer,
  ManualAskOptions,
  ManualOverview,
  ManualQuestion,
  ManualReport,
  ModelFiles,
  SkippedFile,
  Source,
} from '@kbqa/answerer';
import { checkWritable, expectSoleWriter, holdsManifest, readFolder, writeFolder } from '@kbqa/answerer/node';
import { InputError, KbIndex } from '@kbqa/kb-index';
import { questionKey } from './calibration.js';
import { choose, packChoice, unpackChoice, type CheckpointChoice } from './checkpoint-choice.js';
import { loadReaders, type LoadedReaders, type RunOptions } from './load-readers.js';
import { ManualQa, type BuildOptions } from './manual-qa.js';

export interface IndexManualOptions extends Partial<CheckpointChoice>, RunOptions {
  /** The folder to save to. An earlier manual there gives its vectors, and the questions, facts and checkpoints that are not given. */
  out?: string;
  questions?: readonly ManualQuestion[];
  /** `false` drops the earlier manual's facts. */
  kb?: KbIndex | false;
  onSkipped?: (skipped: SkippedFile) => void;
  onMisfit?: BuildOptions['onMisfit'];
}

const KIND = 'manual';
const KB_FILE = 'kb.index';
/** Indexing needs none of these, and loads them only to show that a new name works. */
const LAZY_ROLES = ['reader', 'generator', 'tableModel'] as const;

/** A manual with the checkpoints that it runs on. */
export class Manual implements ManualAnswerer {
  readonly kind = KIND;
  readonly #jobs = new Set<Promise<unknown>>();
  #isClosed = false;

  private constructor(
    readonly model: ManualQa,
    readonly checkpoints: CheckpointChoice,
    private readonly loaded: LoadedReaders,
    private readonly skipped: SkippedFile[],
  ) {}

  /** Loads the checkpoints for a model, and frees them again if it cannot be made. */
  static async start(
    choice: CheckpointChoice,
    options: RunOptions & { kb?: KbIndex; skipped?: SkippedFile[] },
    make: (loaded: LoadedReaders) => Promise<ManualQa>,
  ): Promise<Manual> {
    const loaded = await loadReaders(choice, options.kb, options);
    try {
      return new Manual(await make(loaded), choice, loaded, options.skipped ?? []);
    } catch (error) {
      await loaded.dispose();
      throw error;
    }
  }

  get report(): ManualReport {
    const { documents, questions, retriever, calibrated } = this.model;
    const { sections, passageCount, embedded } = retriever;
    return {
      documents: documents.length,
      sections: sections.length,
      passages: passageCount,
      embedded,
      skipped: this.skipped,
      labelled: questions.length,
      calibrated,
    };
  }

  ask(question: string, options?: ManualAskOptions): Promise<ManualAnswer> {
    return this.#run(() => this.model.ask(question, options));
  }

  askMany(questions: readonly string[], options?: ManualAskOptions): Promise<ManualAnswer[]> {
    return this.#run(() => this.model.askMany(questions, options));
  }

  overview(options?: Pick<ManualAskOptions, 'maxError'>): Promise<ManualOverview> {
    return this.#run(() => this.model.overview(options));
  }

  thresholdFor(maxError: number): number {
    return this.model.thresholdFor(maxError);
  }

  sections(name: string): Omit<Source, 'probability'>[] {
    return this.model.sections(name);
  }

  /** The same manual, embedded by encoders that were tuned for it. */
  withEncoders(
    tuned: Pick<CheckpointChoice, 'encoder' | 'passageEncoder' | 'tunedOn'>,
    options: RunOptions = {},
  ): Promise<Manual> {
    const { onProgress, signal } = options;
    const { checkpoints, model } = this;
    const tunedOn = [...(checkpoints.tunedOn ?? []), ...(tuned.tunedOn ?? [])];
    const choice = { ...checkpoints, passageEncoder: undefined, ...tuned, tunedOn };
    return Manual.start(choice, { ...options, kb: this.loaded.readers.kb }, ({ readers }) =>
      model.rebuild({ ...readers, questions: unseenBy(choice, model.questions), onProgress, signal }),
    );
  }

  async save(folder: string): Promise<void> {
    const { kb } = this.loaded.readers;
    const files = {
      ...this.model.toFiles(),
      ...packChoice(this.checkpoints),
      ...(kb && { [KB_FILE]: kb.toBytes() }),
    };
    await writeFolder(folder, { kind: KIND, files });
  }

  /** Frees the checkpoints, once the questions in flight are answered. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.allSettled(this.#jobs);
    await this.loaded.dispose();
  }

  async #run<Result>(start: () => Promise<Result>): Promise<Result> {
    if (this.#isClosed) throw new Error('This manual has been closed. Open it again to use it.');
    const job = start();
    this.#jobs.add(job);
    return job.finally(() => this.#jobs.delete(job));
  }
}

/** Reads documents, and makes a model of them. */
export async function indexManual(
  paths: readonly string[],
  options: IndexManualOptions = {},
): Promise<Manual> {
  const { out, questions, onSkipped, onMisfit, onProgress, signal } = options;
  if (out !== undefined) await checkWritable(out);
  const { readDocuments } = await import('@kbqa/manual-import/node');
  const { documents, skipped } = await readDocuments(paths, {
    onProgress: (progress) => onProgress?.({ ...progress, stage: 'Reading documents' }),
    signal,
  });
  skipped.forEach((file) => onSkipped?.(file));
  if (documents.length === 0) {
    const [first] = skipped;
    throw new InputError(
      first ? `No document could be read. ${first.file}: ${first.reason}` : 'There are no documents here.',
    );
  }

  const checkSoleWriter = out === undefined ? undefined : await expectSoleWriter(out);
  const previous = out === undefined ? undefined : await earlierManual(out);
  const kb = options.kb === false ? undefined : (options.kb ?? (previous && factsIn(previous)));
  const losesKBert = options.kb === false || options.reranker === false;
  const kBert = options.kBert ?? (losesKBert ? false : undefined);
  const earlier = previous && unpackChoice(previous);
  const choice = choose({ ...options, kBert }, earlier);
  const manual = await Manual.start(choice, { ...options, kb, skipped }, async (loaded) => {
    if (LAZY_ROLES.some((role) => choice[role] !== earlier?.[role])) await loaded.loadAll();
    return ManualQa.build(documents, {
      ...loaded.readers,
      questions: questions && unseenBy(choice, questions),
      previous,
      onMisfit,
      onProgress,
      signal,
    });
  });
  try {
    await checkSoleWriter?.();
    if (out !== undefined) await manual.save(out);
    return manual;
  } catch (error) {
    await manual.close();
    throw error;
  }
}

function unseenBy(
  { tunedOn = [] }: CheckpointChoice,
  questions: readonly ManualQuestion[],
): ManualQuestion[] {
  const seen = new Set(tunedOn.map(questionKey));
  return questions.filter(({ question }) => !seen.has(questionKey(question)));
}

const factsIn = (files: ModelFiles): KbIndex | undefined =>
  files[KB_FILE] && KbIndex.fromBytes(files[KB_FILE]);

/** A damaged folder is built afresh, as its message asks. */
async function earlierManual(folder: string): Promise<ModelFiles | undefined> {
  const stored = holdsManifest(folder) ? await readFolder(folder).catch(() => undefined) : undefined;
  return stored?.kind === KIND ? stored.files : undefined;
}

/** Opens a manual's folder, or the files of one. */
export async function openManual(source: string | ModelFiles, options: RunOptions = {}): Promise<Manual> {
  const files = typeof source === 'string' ? (await readFolder(source)).files : source;
  return Manual.start(unpackChoice(files), { ...options, kb: factsIn(files) }, ({ readers }) =>
    ManualQa.fromFiles(files, readers),
  );
}
