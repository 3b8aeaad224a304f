import { createHash } from 'node:crypto';
import { afterEach, expect, it, vi } from 'vitest';
import { fetchFolder } from './fetch-folder.js';
import { createManifest, MANIFEST_FILE, storedName } from './manifest.js';

const FOLDER = 'http://shop.test/app/model';
const model = {
  kind: 'bayesian',
  files: {
    'weights.bin': Uint8Array.from({ length: 1000 }, (_, at) => at),
    'empty.bin': new Uint8Array(),
    'one.bin': Uint8Array.of(60),
  },
};
const manifest = await createManifest(model, (bytes) => createHash('sha256').update(bytes).digest('hex'));
const stored = (name) => storedName(name, manifest.files[name].sha256);
const WEIGHTS = stored('weights.bin');
const bodies = {
  [MANIFEST_FILE]: JSON.stringify(manifest),
  ...Object.fromEntries(Object.entries(model.files).map(([name, bytes]) => [stored(name), bytes])),
};
const HTML = { headers: { 'content-type': 'text/html; charset=utf-8' } };

/** Serves the model, with some files' replies replaced, and gives the list of requests. */
function host(replies = {}) {
  const requests = [];
  vi.stubGlobal('fetch', async (request) => {
    requests.push(request);
    request.signal.throwIfAborted();
    const name = request.url.split('?')[0].replace(`${FOLDER}/`, '');
    return replies[name]?.(request) ?? new Response(bodies[name], { status: name in bodies ? 200 : 404 });
  });
  return requests;
}

afterEach(() => vi.unstubAllGlobals());

it.each([FOLDER, `${FOLDER}/`, `${FOLDER}#top`, `${FOLDER}/${MANIFEST_FILE}`, new URL(FOLDER)])(
  'fetches the folder at %s, with no Web Crypto',
  async (url) => {
    host();
    vi.stubGlobal('crypto', undefined);
    expect(await fetchFolder(url)).toEqual(model);
  },
);

it('sends the query with every request, and keeps the manifest out of the cache', async () => {
  const requests = host();
  await fetchFolder(`${FOLDER}?signature=1`);
  expect(requests.map(({ url }) => new URL(url).search)).toEqual(Array(4).fill('?signature=1'));
  expect(requests[0]).toMatchObject({ url: expect.stringContaining(MANIFEST_FILE), cache: 'no-store' });
});

it('counts bytes up to a total that is known from the first report', async () => {
  host();
  const reports = [];
  await fetchFolder(FOLDER, { onProgress: (progress) => reports.push(progress) });
  expect(reports.map(({ total }) => total)).toEqual([1001, 1001]);
  expect(reports.at(-1).done).toBe(1001);
});

it('takes a whole file that the host calls a web page', async () => {
  host({ [WEIGHTS]: () => new Response(bodies[WEIGHTS], HTML) });
  expect(await fetchFolder(FOLDER)).toEqual(model);
});

it('says that a missing folder holds no model', async () => {
  host();
  await expect(fetchFolder(`${FOLDER}s`)).rejects.toThrow(`${FOLDER}s: There is no model here`);
});

it.each([
  [/web page/, MANIFEST_FILE, () => new Response('<!doctype html>', HTML)],
  [/web page/, WEIGHTS, () => new Response('<!doctype html>', HTML)],
  [/is missing\./, WEIGHTS, () => new Response('<!doctype html>', { ...HTML, status: 404 })],
  [/status 403/, MANIFEST_FILE, () => new Response(null, { status: 403 })],
  [/CORS/, MANIFEST_FILE, () => Promise.reject(new TypeError('Failed to fetch'))],
  [/connection/, WEIGHTS, () => new Response(new ReadableStream({ pull: (stream) => stream.error() }))],
  [/has 10 bytes/, WEIGHTS, () => new Response(bodies[WEIGHTS].slice(0, 10))],
  [/checksum/, WEIGHTS, () => new Response(new Uint8Array(1000))],
])('says %s of %s, and stops the other downloads', async (message, name, reply) => {
  const requests = host({ [name]: reply });
  const fetching = fetchFolder(FOLDER);
  await expect(fetching).rejects.toThrow(`${FOLDER}/${name}: `);
  await expect(fetching).rejects.toThrow(message);
  expect(requests.filter(({ signal }) => !signal.aborted)).toEqual([]);
});

it('stops in the middle of a download, with the reason of its signal', async () => {
  host({
    [WEIGHTS]: ({ signal }) => new Promise((_, reject) => signal.addEventListener('abort', reject)),
  });
  const [controller, reason] = [new AbortController(), new Error('The visitor left.')];
  const options = { signal: controller.signal, onProgress: () => controller.abort(reason) };
  await expect(fetchFolder(FOLDER, options)).rejects.toBe(reason);
});
