import {
  overviewOf,
  type Answer,
  type AskOptions,
  type DiagnosableAnswerer,
  type Diagnosis,
  type Overview,
} from '@kbqa/answerer';
import { readFolder, writeFolder, type StoredModel } from '@kbqa/answerer/node';
import {
  InputError,
  suggestNames,
  type Changes,
  type KnowledgeBase,
  type LabelledQuestion,
  type Path,
  type Value,
} from '@kbqa/kb-index';
import type { SparqlKnowledgeBase } from '@kbqa/kb-sparql';
import { openModel, type Model } from '@kbqa/pipeline/open';
import type { Kernels } from '@kbqa/simd-kernels';
import { openAdviser } from './encoder.js';
import { applyChanges, type ChangeReport } from './fact-changes.js';
import { readSameKind, refuseManual } from './folder-kind.js';
import { RunningModel } from './running-model.js';
import type { SourceOptions, Sources } from './sources.js';
import type * as Updates from './updates.js';
import { Versions } from './versions.js';

export interface OpenOptions {
  /** How many threads do the arithmetic. The default is the number of cores, up to 4, or up to 8 for a manual. */
  threads?: number;
}

export type UpdateOptions = Pick<SourceOptions, 'onProgress' | 'signal'>;

const KIND = 'bayesian';

/**
 * A trained model. Updates take effect in place, one after another. Until an update is done the model answers as
 * before, and one that fails changes nothing.
 */
export class KbqaModel implements DiagnosableAnswerer {
  readonly kind = 'knowledge-base';
  readonly #versions: Versions<RunningModel, Overview>;
  readonly #threads: number | undefined;

  private constructor(running: RunningModel, threads: number | undefined) {
    this.#versions = new Versions(running, (version) => version.retire());
    this.#threads = threads;
  }

  static async start(
    { threads }: OpenOptions,
    make: (kernels: Kernels) => Promise<Model>,
  ): Promise<KbqaModel> {
    return new KbqaModel(await RunningModel.start(threads, make), threads);
  }

  get #current(): RunningModel {
    return this.#versions.current;
  }

  get #open(): Model {
    return this.#current.model;
  }

  get kb(): KnowledgeBase {
    return this.#open.kb;
  }

  /** What the model was trained on, and how that went. */
  get report(): Model['report'] {
    return this.#open.report;
  }

  async ask(question: string, options?: AskOptions): Promise<Answer> {
    return this.#current.use((model) => model.ask(question, options));
  }

  async askMany(questions: readonly string[], options?: AskOptions): Promise<Answer[]> {
    return this.#current.use((model) => model.askMany(questions, options));
  }

  /** The confidence that is certified for an error rate. If there is none, the error says what is missing. */
  thresholdFor(maxError: number): number {
    return this.#open.thresholdFor(maxError);
  }

  /** Names that start with this text, whatever their case, accents and spacing. */
  suggestNames(text: string, limit?: number): Value[] {
    return suggestNames(this.kb, text, limit);
  }

  /** What the model covers, some questions that it answers, and what each error rate costs in coverage. */
  async overview({ maxError }: Pick<AskOptions, 'maxError'> = {}): Promise<Overview> {
    return this.#versions.overview(maxError, (running) =>
      running.use((model) => overviewOf(model, model.kb, model.parts.trust, maxError)),
    );
  }

  async diagnose(questions: readonly LabelledQuestion[]): Promise<Diagnosis[]> {
    return this.#current.use((model) => model.diagnose(questions));
  }

  timesTrainedOn(path: Path): number {
    return this.#open.timesTrainedOn(path);
  }

  sharedWording(a: Path, b: Path): boolean {
    return this.#open.sharedWording(a, b);
  }

  /** Adds and removes facts. New entities are answerable at once, and only a new predicate needs training. */
  async change(changes: Changes, options: UpdateOptions = {}): Promise<ChangeReport> {
    let report!: ChangeReport;
    await this.#update(({ moveTo }, model, kernels) => {
      const changed = applyChanges(model.kb, changes);
      report = changed.report;
      return moveTo(changed.kb, model, kernels, options);
    });
    return report;
  }

  /** Reads all the facts afresh, as `train` does, and keeps what was learned. */
  async replaceFacts(sources: Sources, options: SourceOptions = {}): Promise<void> {
    await this.#update(async ({ moveTo }, model, kernels) => {
      const { openSources } = await import('./sources.js');
      return moveTo(await openSources(sources, options), model, kernels, options);
    });
  }

  /** Trains again with these labels. They overrule earlier ones, and are kept for every later training. */
  async correct(labels: readonly LabelledQuestion[], options: UpdateOptions = {}): Promise<void> {
    await this.#update(({ correct }, model, kernels) => correct(labels, model, kernels, options));
  }

  /** The questions most worth labelling, best first, without repeats or those that have a label. */
  async mostInformative(questions: readonly string[], count = Infinity): Promise<string[]> {
    const { byInformation } = await import('./informative.js');
    return (await this.#current.use((model) => byInformation(model, questions))).slice(0, count);
  }

  /** Replaces any model in the folder in one step, and touches no other file there. */
  async save(folder: string): Promise<void> {
    const { kb } = this;
    // An index is among the model's own files. An endpoint adds its address and names.
    const files = { ...this.#open.toFiles(), ...('toFiles' in kb && (kb as SparqlKnowledgeBase).toFiles()) };
    await writeFolder(folder, { kind: KIND, files });
  }

  /** Becomes the model that a folder holds now, unless that one is damaged or cannot certify `maxError`. */
  async reload(folder: string, { maxError }: Pick<AskOptions, 'maxError'> = {}): Promise<void> {
    await this.#versions.replace(
      async () =>
        RunningModel.start(this.#threads, await modelMaker(await readSameKind(folder, false), folder)),
      ({ model }) => maxError === undefined || model.thresholdFor(maxError),
    );
  }

  /** Stops the threads and frees the memory, once the questions in flight are answered. */
  close(): void {
    void this.#versions.close();
  }

  /** The code that trains is loaded here, so that a program that only asks never loads it. */
  #update(make: (updates: typeof Updates, model: Model, kernels: Kernels) => Promise<Model>): Promise<void> {
    return this.#versions.replace(async () => {
      const updates = await import('./updates.js');
      return this.#current.use((model) =>
        RunningModel.start(this.#threads, (kernels) => make(updates, model, kernels)),
      );
    });
  }
}

async function openEndpoint(files: Record<string, Uint8Array>): Promise<KnowledgeBase> {
  const { credentialsFrom, SparqlKnowledgeBase } = await import('@kbqa/kb-sparql');
  return SparqlKnowledgeBase.fromFiles(files, { credentials: credentialsFrom(process.env) });
}

/** Opens a folder that must hold the model of a knowledge base. */
export async function openFactModel(
  folder: string,
  options: OpenOptions,
  stored?: StoredModel,
): Promise<KbqaModel> {
  return KbqaModel.start(options, await modelMaker(stored ?? (await readFolder(folder)), folder));
}

async function modelMaker(
  { kind, files }: StoredModel,
  folder: string,
): Promise<(kernels: Kernels) => Promise<Model>> {
  refuseManual(kind, folder);
  if (kind !== KIND) {
    const message =
      kind === 'index'
        ? `This is an index, not a model. Train one with "kbqa train ${folder} --out MODEL".`
        : `This version of kbqa cannot open a model of the kind "${kind}". Upgrade kbqa.`;
    throw new InputError(message, { file: folder });
  }
  const kb = 'endpoint.json' in files ? await openEndpoint(files) : undefined;
  return (kernels) => openModel(files, { kernels, kb, openAdviser });
}
