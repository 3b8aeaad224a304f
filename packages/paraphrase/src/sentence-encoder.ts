import type { Progress } from '@kbqa/answerer';
import { InputError } from '@kbqa/kb-index';

/** Takes a text to a vector, so that texts with like meanings have like vectors. */
export interface SentenceEncoder {
  /** What opens it again. It is saved with the model. */
  name: string;
  /** One text at a time, so that no padding and no neighbour in a batch can change its vector. */
  embed(text: string): Promise<Float32Array>;
}

export interface LoadOptions {
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
}

/** The part of `@huggingface/transformers` that is used, so that this package builds without it. */
interface Transformers {
  pipeline(
    task: 'feature-extraction',
    model: string,
    options: { dtype: 'fp32'; progress_callback: (event: LoadEvent) => void },
  ): Promise<(text: string, options: { pooling: 'mean' }) => Promise<{ data: Float32Array }>>;
}

interface LoadEvent {
  status: string;
  file?: string;
  loaded: number;
  total: number;
}

/** Held in a variable so that bundlers leave the optional peer alone. */
const PEER = '@huggingface/transformers';

/** Loads an ONNX sentence encoder by its name on Hugging Face, or from a folder. */
export async function loadEncoder(nameOrFolder: string, options: LoadOptions = {}): Promise<SentenceEncoder> {
  const { onProgress, signal } = options;
  signal?.throwIfAborted();
  const transformers = await importPeer();
  const loading = transformers
    .pipeline('feature-extraction', nameOrFolder, {
      dtype: 'fp32',
      progress_callback: ({ status, file, loaded, total }) => {
        if (status === 'progress' && file?.includes('.onnx') && !signal?.aborted)
          onProgress?.({ stage: 'Loading the encoder', done: loaded, total, detail: file });
      },
    })
    .catch((error: Error) => {
      throw new InputError(
        `The encoder "${nameOrFolder}" cannot be loaded. Name a model with ONNX weights, such as ` +
          `Xenova/all-MiniLM-L6-v2, or a folder that holds one. ${error.message}`,
      );
    });
  const extract = await (signal ? unlessAborted(loading, signal) : loading);
  return { name: nameOrFolder, embed: async (text) => (await extract(text, { pooling: 'mean' })).data };
}

async function importPeer(): Promise<Transformers> {
  try {
    return (await import(/* @vite-ignore */ PEER)) as Transformers;
  } catch (error) {
    const [cause] = (error as Error).message.split('\n');
    throw new InputError(`A sentence encoder needs ${PEER}. Run "npm install ${PEER}". ${cause}`);
  }
}

/** The peer cannot stop a download, so an abort only stops the wait for it. */
function unlessAborted<Result>(job: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason as Error);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    void job.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
