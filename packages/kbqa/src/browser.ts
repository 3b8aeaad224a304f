import { fetchFolder, type FetchOptions } from '@kbqa/answerer';
import { InputError } from '@kbqa/kb-index';
import { openUrl as openFactsUrl, type Model } from '@kbqa/pipeline/open';

export type { Answer, AskOptions, Doubt, FetchOptions, Progress, Reading } from '@kbqa/answerer';
export { InputError, type Value } from '@kbqa/kb-index';
export type { Model } from '@kbqa/pipeline/open';

/** Opens a model folder that lies on a static host. The model answers on the calling thread, with no server. */
export async function openUrl(url: string | URL, options: FetchOptions = {}): Promise<Model> {
  try {
    return await openFactsUrl(url, options);
  } catch (cause) {
    // The pipeline takes any folder with no index for that of an endpoint.
    const lacksIndex = cause instanceof InputError && cause.message.includes('SPARQL endpoint');
    if (!lacksIndex || (await fetchFolder(url, { signal: options.signal })).kind !== 'manual') throw cause;
    throw new InputError('A model of manuals cannot be opened by URL. Put it behind "kbqa serve".', {
      file: String(url),
    });
  }
}
