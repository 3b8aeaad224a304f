import type { ModelFiles } from '@kbqa/answerer';
import {
  loadCrossEncoder,
  loadEmbedder,
  loadSpanReader,
  loadTextToText,
  readCheckpoint,
  type LoadOptions,
} from '@kbqa/checkpoints';
import { InputError, type KbIndex } from '@kbqa/kb-index';
import type { Reranker } from '@kbqa/passage-retrieval';
import type { CheckpointChoice } from './checkpoint-choice.js';
import type { Readers, TableReader } from './readers.js';
import { UnifiedQa } from './unified-qa.js';

interface Disposable {
  dispose(): void | Promise<void>;
}

export interface RunOptions extends Pick<LoadOptions, 'threads' | 'onProgress' | 'signal'> {
  /** Opens a table model's checkpoint. */
  loadTableReader?: (files: ModelFiles, options: LoadOptions) => Promise<TableReader & Disposable>;
  /** Opens a cross-encoder's checkpoint as K-BERT. */
  loadKnowledgeReranker?: (
    files: ModelFiles,
    kb: KbIndex,
    options: LoadOptions,
  ) => Promise<Reranker & Disposable>;
}

export interface LoadedReaders extends Disposable {
  readers: Readers;
  /** Loads now what would load on first use, so that a wrong name shows, and no question waits for a download. */
  loadAll(): Promise<void>;
}

const missing = (option: keyof RunOptions): never => {
  throw new InputError(`This manual needs the option ${option}. The kbqa package passes it.`);
};

/** Loads what every question needs. The others load on first use, since most questions need none of them. */
export async function loadReaders(
  choice: CheckpointChoice,
  kb: KbIndex | undefined,
  options: RunOptions,
): Promise<LoadedReaders> {
  const { threads, onProgress, signal } = options;
  const loaded: Disposable[] = [];
  const dispose = async () =>
    void (await Promise.all(loaded.splice(0).map(async (model) => model.dispose())));
  const keep = <Model extends Disposable>(model: Model): Model => (loaded.push(model), model);

  const loaders: ((options: LoadOptions) => Promise<unknown>)[] = [];
  function onFirstUse<Model extends Disposable>(
    load: (options: LoadOptions) => Promise<Model>,
  ): () => Promise<Model> {
    let loading: Promise<Model> | undefined;
    const get = (options: LoadOptions = { threads, onProgress }) =>
      (loading ??= load(options).then(keep, (error: unknown) => {
        // A download that failed may work at the next question.
        loading = undefined;
        throw error;
      }));
    loaders.push(get);
    return get;
  }

  const now = { threads, onProgress, signal };
  const { encoder, passageEncoder, reranker, reader, generator, tableModel, kBert } = choice;
  const readers: Readers = { kb };
  try {
    if (kBert && !(kb && reranker))
      throw new InputError('K-BERT needs a knowledge base (--kb) and a reranker.');
    readers.encoder = keep(await loadEmbedder(encoder, now));
    if (passageEncoder) readers.passageEncoder = keep(await loadEmbedder(passageEncoder, now));
    if (reranker && kb && kBert) {
      readers.reranker = keep(
        await (options.loadKnowledgeReranker ?? missing('loadKnowledgeReranker'))(
          await readCheckpoint(reranker, now),
          kb,
          now,
        ),
      );
    } else if (reranker) readers.reranker = keep(await loadCrossEncoder(reranker, now));
  } catch (error) {
    await dispose();
    throw error;
  }
  if (reader) {
    const model = onFirstUse((options) => loadSpanReader(reader, options));
    readers.spanReader = { read: async (question, passage) => (await model()).read(question, passage) };
  }
  if (generator) {
    const model = onFirstUse((options) => loadTextToText(generator, options));
    readers.generator = new UnifiedQa({
      name: generator,
      generate: async (...input) => (await model()).generate(...input),
      score: async (...input) => (await model()).score(...input),
    });
  }
  if (tableModel) {
    const model = onFirstUse(async (now) =>
      (options.loadTableReader ?? missing('loadTableReader'))(await readCheckpoint(tableModel, now), now),
    );
    readers.tableReader = { answer: async (question, table) => (await model()).answer(question, table) };
  }
  async function loadAll(): Promise<void> {
    for (const load of loaders) await load(now);
  }
  return { readers, loadAll, dispose };
}
