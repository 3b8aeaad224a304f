import { InputError } from '@kbqa/kb-index';
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { cachePath, huggingFaceHome, makeOnce } from './cache.js';
import type { Listeners } from './models.js';

interface Listing {
  sha: string;
  siblings: { rfilename: string }[];
}

/** A checkpoint's files, which are in its folder once they have been fetched. */
export interface Repository {
  folder: string;
  paths: string[];
  fetch(paths: readonly string[]): Promise<void>;
}

const PROGRESS_BYTES = 1 << 20;

/** The revision that is listed first is kept, so that no later use needs the network or gets other weights. */
export async function openRepository(name: string, listeners: Listeners): Promise<Repository> {
  const { onProgress, signal } = listeners;
  const folder = cachePath('downloads', name);
  const listingFile = await makeOnce(join(folder, 'listing.json'), (draft) =>
    request(name, `api/models/${name}/revision/main`, signal, async (response) => {
      const { sha, siblings } = (await response.json()) as Partial<Listing>;
      if (!sha || !Array.isArray(siblings)) throw new Error('The reply is not a list of files.');
      await writeFile(draft, JSON.stringify({ sha, siblings }), { flush: true });
    }),
  );
  const { sha, siblings } = JSON.parse(await readFile(listingFile, 'utf8')) as Listing;

  async function* reported({ body, headers }: Response, detail: string): AsyncGenerator<Uint8Array> {
    // The length of a compressed reply is not that of the file.
    const total = (!headers.has('content-encoding') && Number(headers.get('content-length'))) || undefined;
    let [done, told] = [0, 0];
    for await (const chunk of body ?? []) {
      done += chunk.length;
      if (done - told >= PROGRESS_BYTES || (done === total && told > 0)) {
        onProgress?.({ stage: `Downloading ${name}`, done, total, detail });
        told = done;
      }
      yield chunk;
    }
  }

  return {
    folder,
    paths: siblings.map(({ rfilename }) => rfilename),
    async fetch(paths) {
      for (const path of paths)
        await makeOnce(join(folder, path), (draft) =>
          request(name, `${name}/resolve/${sha}/${path}`, signal, (response) =>
            writeFile(draft, reported(response, path), { flush: true }),
          ),
        );
    },
  };
}

async function request(
  name: string,
  route: string,
  signal: AbortSignal | undefined,
  save: (response: Response) => Promise<void>,
): Promise<void> {
  const endpoint = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  const notCached = `"${name}" is not in the cache (${cachePath()})`;
  if (/^(1|true|on|yes)$/i.test(process.env.HF_HUB_OFFLINE ?? ''))
    throw new InputError(`${notCached}, and HF_HUB_OFFLINE is set. Unset it, or give a folder instead.`);
  const token = await readToken();
  try {
    const headers = token ? { authorization: `Bearer ${token}` } : undefined;
    const response = await fetch(`${endpoint}/${route}`, { signal, headers });
    if (response.ok) return await save(response);
    await response.body?.cancel();
    if (![401, 403, 404].includes(response.status)) throw new Error(`It answered ${response.status}.`);
    throw new InputError(
      `"${name}" is not a folder, and ${endpoint} answered ${response.status} for ${route}. Check the name. ` +
        'If the checkpoint is private or gated, set HF_TOKEN to a token that may read it.',
    );
  } catch (error) {
    signal?.throwIfAborted();
    // A failed write is the cache's to explain.
    if (error instanceof InputError || (error as NodeJS.ErrnoException).syscall) throw error;
    const { message } = ((error as Error).cause ?? error) as Error;
    throw new InputError(
      `${notCached}, and its download from ${endpoint} failed. Check the connection and try again, ` +
        `or give a folder instead. ${message}`,
      { cause: error },
    );
  }
}

async function readToken(): Promise<string | undefined> {
  const file = join(huggingFaceHome(), 'token');
  return (process.env.HF_TOKEN || (existsSync(file) ? await readFile(file, 'utf8') : undefined))?.trim();
}
