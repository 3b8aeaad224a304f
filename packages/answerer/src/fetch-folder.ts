import { InputError } from '@kbqa/kb-index';
import { loadFolder, MANIFEST_FILE, type Digest, type Load, type StoredModel } from './manifest.js';
import type { Progress } from './progress.js';

export interface FetchOptions {
  /** Counts the bytes of the model's files as they arrive. */
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
}

/** Fetches a model folder from a static host. A missing, damaged or newer file is refused by its address. */
export async function fetchFolder(
  url: string | URL,
  { onProgress, signal }: FetchOptions = {},
): Promise<StoredModel> {
  // A request resolves a relative address as `fetch` does, in a page or in a worker.
  const folder = new URL(new Request(url).url);
  const { search } = folder;
  folder.search = folder.hash = '';

  const ended = new AbortController();
  const stop = AbortSignal.any(signal ? [signal, ended.signal] : [ended.signal]);
  let [done, total] = [0, 0];
  const count = (bytes: number) => {
    if (!stop.aborted) onProgress?.({ stage: 'Downloading the model', done: (done += bytes), total });
  };

  const load: Load = async (file, expectedBytes) => {
    const isManifest = expectedBytes === undefined;
    total += expectedBytes ?? 0;
    // Two manifests often share a size, and on some hosts a date, so even a revalidated copy can be stale.
    const request = new Request(file + search, { cache: isManifest ? 'no-store' : 'no-cache', signal: stop });
    const { response, bytes } = await download(request, isManifest ? undefined : count).catch(
      (cause: unknown) => {
        stop.throwIfAborted();
        const message = 'This file cannot be fetched. Check the connection and, on another origin, CORS.';
        throw new InputError(message, { file, cause });
      },
    );
    if (response.status === 404) return undefined;
    if (!response.ok) {
      const message = `The server refused this file with status ${response.status}. Check that it is there, and public.`;
      throw new InputError(message, { file });
    }
    if (response.headers.get('content-type')?.includes('text/html') && bytes.length !== expectedBytes) {
      const message =
        'The server sent a web page in place of this file, as many do for a file that is missing. ' +
        'Check the address, and that the whole model folder is among the public files.';
      throw new InputError(message, { file });
    }
    return bytes;
  };

  try {
    return await loadFolder(folder.href.replace(`/${MANIFEST_FILE}`, ''), load, digest);
  } finally {
    // Once one file is refused, the others are of no use.
    ended.abort();
  }
}

/** Web Crypto is missing on plain http. This loads on first use, since the command line has no need of it. */
const digest: Digest = async (bytes) => {
  const { sha256 } = await import('@noble/hashes/sha2.js');
  return Array.from(sha256(bytes), (byte) => byte.toString(16).padStart(2, '0')).join('');
};

async function download(request: Request, count?: (bytes: number) => void) {
  const response = await fetch(request);
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      if (response.ok) count?.(chunk.length);
      controller.enqueue(chunk);
    },
  });
  const buffer = await new Response(response.body?.pipeThrough(counter)).arrayBuffer();
  return { response, bytes: new Uint8Array(buffer) };
}
