import type { Answer, AskOptions, DiagnosableAnswerer, Diagnosis } from '@kbqa/answerer';
import { readFolder, writeFolder } from '@kbqa/answerer/node';
import { InputError, type KnowledgeBase, type LabelledQuestion, type Path } from '@kbqa/kb-index';
import type { SparqlKnowledgeBase } from '@kbqa/kb-sparql';
import { openModel, type Model } from '@kbqa/pipeline/open';
import type { Kernels } from '@kbqa/simd-kernels';
import { createKernels } from '@kbqa/simd-kernels/node';

export interface OpenOptions {
  /** How many threads do the arithmetic. The default is the number of cores, up to 4. */
  threads?: number;
}

const KIND = 'bayesian';

/** A trained model, with the threads and memory that it runs on. */
export class KbqaModel implements DiagnosableAnswerer {
  #model: Model | undefined;
  readonly #kernels: Kernels;

  private constructor(model: Model, kernels: Kernels) {
    this.#model = model;
    this.#kernels = kernels;
  }

  /** Starts the threads for a model, and stops them again if it cannot be made. */
  static async start(
    { threads }: OpenOptions,
    make: (kernels: Kernels) => Promise<Model>,
  ): Promise<KbqaModel> {
    const kernels = await createKernels({ threads });
    try {
      return new KbqaModel(await make(kernels), kernels);
    } catch (error) {
      kernels.dispose();
      throw error;
    }
  }

  get #open(): Model {
    if (!this.#model) throw new Error('This model has been closed. Open it again to use it.');
    return this.#model;
  }

  get kb(): KnowledgeBase {
    return this.#open.kb;
  }

  /** What the model was trained on, and how that went. */
  get report(): Model['report'] {
    return this.#open.report;
  }

  async ask(question: string, options?: AskOptions): Promise<Answer> {
    return this.#open.ask(question, options);
  }

  async askMany(questions: readonly string[], options?: AskOptions): Promise<Answer[]> {
    return this.#open.askMany(questions, options);
  }

  /** The confidence that is certified for an error rate. If there is none, the error says what is missing. */
  thresholdFor(maxError: number): number {
    return this.#open.thresholdFor(maxError);
  }

  async diagnose(questions: readonly LabelledQuestion[]): Promise<Diagnosis[]> {
    return this.#open.diagnose(questions);
  }

  timesTrainedOn(path: Path): number {
    return this.#open.timesTrainedOn(path);
  }

  sharedWording(a: Path, b: Path): boolean {
    return this.#open.sharedWording(a, b);
  }

  /** Replaces any model in the folder in one step, and touches no other file there. */
  async save(folder: string): Promise<void> {
    const { kb } = this;
    // An index is among the model's own files. An endpoint adds its address and names.
    const files = { ...this.#open.toFiles(), ...('toFiles' in kb && (kb as SparqlKnowledgeBase).toFiles()) };
    await writeFolder(folder, { kind: KIND, files });
  }

  /** Stops the threads and frees the memory. */
  close(): void {
    if (!this.#model) return;
    this.#model.dispose();
    this.#model = undefined;
    this.#kernels.dispose();
  }
}

async function openEndpoint(files: Record<string, Uint8Array>): Promise<KnowledgeBase> {
  const { credentialsFrom, SparqlKnowledgeBase } = await import('@kbqa/kb-sparql');
  return SparqlKnowledgeBase.fromFiles(files, { credentials: credentialsFrom(process.env) });
}

/** Opens a model folder. */
export async function open(folder: string, options: OpenOptions = {}): Promise<KbqaModel> {
  const { kind, files } = await readFolder(folder);
  if (kind !== KIND) {
    const message =
      kind === 'index'
        ? `This is an index, not a model. Train one with "kbqa train ${folder} --out MODEL".`
        : `This version of kbqa cannot open a model of the kind "${kind}". Upgrade kbqa.`;
    throw new InputError(message, { file: folder });
  }
  const kb = 'endpoint.json' in files ? await openEndpoint(files) : undefined;
  return KbqaModel.start(options, (kernels) => openModel(files, { kernels, kb }));
}
