import { fetchFolder, type FetchOptions } from '@kbqa/answerer';
import { InputError } from '@kbqa/kb-index';
import { createKernels } from '@kbqa/simd-kernels';
import type { Model } from './model.js';
import { openModel } from './open-model.js';

/** Opens a model folder that lies on a static host. The model answers on the calling thread, with no server. */
export async function openUrl(url: string | URL, options: FetchOptions = {}): Promise<Model> {
  const { kind, files } = await fetchFolder(url, options);
  options.signal?.throwIfAborted();
  const refusal = (message: string) => new InputError(message, { file: String(url) });
  if (kind === 'index') throw refusal('This is an index, not a model. Train one on it with "kbqa train".');
  if (kind === 'manual')
    throw refusal('A model of manuals cannot be opened by URL. Put it behind "kbqa serve".');
  if (!('index.bin' in files)) {
    throw refusal(
      'This model reads its facts from a SPARQL endpoint, so it cannot be opened by URL. ' +
        'Train it on an index of those facts, or put it behind "kbqa serve".',
    );
  }
  const openAdviser = () => {
    throw refusal(
      'This model needs a sentence encoder, so it cannot be opened by URL. ' +
        'Train it without --encoder, or put it behind "kbqa serve".',
    );
  };
  return openModel(files, { kernels: await createKernels(), openAdviser });
}
