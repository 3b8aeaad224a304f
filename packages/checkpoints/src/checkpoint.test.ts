import { InputError } from '@kbqa/kb-index';
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { NAME, startHub } from '../fixtures/mock-hub.js';
import { expectClose, reference, tiny, useScratch } from '../fixtures/tiny.js';
import { fetchCheckpoint, loadEmbedder, readCheckpoint } from './index.js';

const scratch = useScratch();
const bert = await readCheckpoint(tiny('bert'));
const WEIGHTS = 'model.safetensors';
// Padding after the last tensor makes the download long enough to be reported.
const weights = Buffer.concat([bert[WEIGHTS], Buffer.alloc(3 << 20)]);

let hub, cache;
let count = 0;
beforeEach(async () => {
  hub = await startHub({
    ...bert,
    [WEIGHTS]: weights,
    'pytorch_model.bin': weights,
    '../config.json': weights,
  });
  cache = join(scratch, `cache-${count++}`);
  const settings = {
    KBQA_CACHE: cache,
    HF_ENDPOINT: hub.endpoint,
    HF_HOME: scratch,
    HF_TOKEN: '',
    HF_HUB_OFFLINE: '',
  };
  for (const [name, value] of Object.entries(settings)) vi.stubEnv(name, value);
});
afterEach(() => hub.stop());

async function expectRefusal(loading, message) {
  await expect(loading).rejects.toThrow(InputError);
  await expect(loading).rejects.toThrow(message);
}

const sendPart = (response, bytes, then) =>
  response.writeHead(200, { 'content-length': bytes.length }).write(bytes.subarray(0, 2 << 20), then);

describe('a checkpoint on the hub', () => {
  it('is downloaded and converted with progress, and then needs neither again', async () => {
    const onProgress = vi.fn();
    const first = await loadEmbedder(NAME, { onProgress });
    const { length } = weights;
    expect(onProgress).toHaveBeenCalledWith({
      stage: `Downloading ${NAME}`,
      done: length,
      total: length,
      detail: WEIGHTS,
    });
    expect(onProgress).toHaveBeenLastCalledWith({ stage: `Converting ${NAME}`, done: 2, total: 2 });
    expect(hub.requests).toHaveLength(1 + Object.keys(bert).length);

    hub.stop();
    onProgress.mockClear();
    expect((await loadEmbedder(NAME, { onProgress })).fingerprint).toBe(first.fingerprint);
    expect(Object.keys(await readCheckpoint(NAME))).toEqual(Object.keys(bert));
    expect(onProgress).not.toHaveBeenCalled();
  });

  it('can be fetched and converted by several at once', async () => {
    const embedders = await Promise.all([1, 2, 3].map(() => loadEmbedder(NAME)));
    for (const embedder of embedders)
      expectClose((await embedder.embed(reference.texts, 'passage'))[0], reference.embeddings.mean[0], 0.02);
    expect(readdirSync(join(cache, 'drafts'))).toEqual([]);
  });

  it.each(['Downloading', 'Converting'])('stops while %s, and leaves nothing half made', async (step) => {
    if (step === 'Downloading') hub.faults.set(WEIGHTS, sendPart);
    const controller = new AbortController();
    const onProgress = ({ stage }) => stage.startsWith(step) && controller.abort();
    await expect(loadEmbedder(NAME, { onProgress, signal: controller.signal })).rejects.toMatchObject({
      name: 'AbortError',
    });
    expect(readdirSync(join(cache, 'drafts'))).toEqual([]);
    hub.faults.clear();
    expect((await loadEmbedder(NAME)).dimension).toBe(16);
  });

  it('keeps no file that was cut short', async () => {
    hub.faults.set(WEIGHTS, (response, bytes) => sendPart(response, bytes, () => response.destroy()));
    await expectRefusal(fetchCheckpoint(NAME), /download .* failed.*try again/);
    hub.faults.clear();
    expect(weights.equals((await readCheckpoint(NAME))[WEIGHTS])).toBe(true);
  });

  it.each([
    ['listing', 404, '', /answered 404.*Check the name/],
    [WEIGHTS, 403, '', /answered 403.*HF_TOKEN/],
    [WEIGHTS, 503, '', /try again.*503/],
    ['listing', 200, '<html>Sign in</html>', /Check the connection/],
  ])('explains a reply for %s of %i', (path, status, body, message) => {
    hub.faults.set(path, (response) => response.writeHead(status).end(body));
    return expectRefusal(fetchCheckpoint(NAME), message);
  });

  it('says that it is not cached when there is no network', async () => {
    hub.stop();
    await expectRefusal(fetchCheckpoint(NAME), /is not in the cache.*Check the connection/);
    vi.stubEnv('HF_HUB_OFFLINE', '1');
    await expectRefusal(fetchCheckpoint(NAME), /is not in the cache.*HF_HUB_OFFLINE/);
  });

  it("uses the token and the folders of Hugging Face's clients", async () => {
    vi.stubEnv('KBQA_CACHE', '');
    vi.stubEnv('HF_TOKEN', 'made-up');
    expect(await fetchCheckpoint(NAME)).toBe(join(scratch, 'kbqa/downloads', NAME));
    expect(hub.requests.at(-1).authorization).toBe('Bearer made-up');

    for (const name of ['HF_HOME', 'HF_TOKEN']) vi.stubEnv(name, '');
    vi.stubEnv('XDG_CACHE_HOME', cache);
    mkdirSync(join(cache, 'huggingface'), { recursive: true });
    writeFileSync(join(cache, 'huggingface/token'), 'saved\n');
    expect(await fetchCheckpoint(NAME)).toBe(join(cache, 'huggingface/kbqa/downloads', NAME));
    expect(hub.requests.at(-1).authorization).toBe('Bearer saved');
  });
});

describe('a checkpoint in a folder', () => {
  function copy(name) {
    cpSync(tiny('bert'), join(scratch, name), { recursive: true });
    return join(scratch, name);
  }

  it('is converted again when its weights change', async () => {
    const folder = copy('changing');
    const before = await loadEmbedder(folder);
    cpSync(join(tiny('bert-reader'), WEIGHTS), join(folder, WEIGHTS));
    const after = await loadEmbedder(folder);
    expect(await after.embed(['red'], 'passage')).not.toEqual(await before.embed(['red'], 'passage'));
  });

  it("gets E5's prefixes by its name, and keeps them as bytes", async () => {
    const folder = copy('e5-small-v2');
    for (const source of [folder, await readCheckpoint(folder)]) {
      const embedder = await loadEmbedder(source, { precision: 'float32' });
      expectClose(
        (await embedder.embed(reference.texts, 'question'))[0],
        reference.embeddings.query[0],
        1e-5,
      );
      expectClose(
        (await embedder.embed(reference.texts, 'passage'))[0],
        reference.embeddings.passage[0],
        1e-5,
      );
    }
  });

  const without = (path) => Object.fromEntries(Object.entries(bert).filter(([other]) => other !== path));

  it.each([
    [join(scratch, 'absent'), /neither a folder nor a name/],
    [without('config.json'), /has no config.json/],
    [without(WEIGHTS), /has no model.safetensors.*save_pretrained/],
    [without('tokenizer.json'), /has no tokenizer.json/],
    [{ ...bert, 'config.json': Buffer.from('{') }, /config.json: The file is damaged/],
    [{ ...bert, [WEIGHTS]: bert[WEIGHTS].subarray(0, -4) }, /cut short/],
    [{ ...bert, [WEIGHTS]: Buffer.from('version https://git-lfs') }, /Git LFS/],
  ])('is refused with the cause (%#)', (source, message) => expectRefusal(loadEmbedder(source), message));
});

describe('the cache', () => {
  it('is named when it cannot be written', () => {
    writeFileSync(cache, '');
    return expectRefusal(loadEmbedder(tiny('bert')), /cannot be written. Set KBQA_CACHE/);
  });

  it('serves what it holds when it can no longer be written', async () => {
    const { fingerprint } = await loadEmbedder(NAME);
    for (const name of ['digests', 'drafts']) {
      rmSync(join(cache, name), { recursive: true });
      writeFileSync(join(cache, name), '');
    }
    expect((await loadEmbedder(NAME)).fingerprint).toBe(fingerprint);
  });

  it('loses the drafts of killed processes, but not those of running ones', async () => {
    const drafts = ['old', 'new'].map((name) => join(cache, 'drafts', name));
    for (const draft of drafts) mkdirSync(draft, { recursive: true });
    utimesSync(drafts[0], 0, 0);
    await fetchCheckpoint(NAME);
    expect(drafts.map(existsSync)).toEqual([false, true]);
  });
});

it('says what to install when the peer is missing, before it downloads', async () => {
  vi.doMock('@huggingface/transformers', () => Promise.reject(new Error('Cannot find package')));
  await expectRefusal(loadEmbedder(NAME), 'npm install @huggingface/transformers');
  expect(hub.requests).toEqual([]);
  vi.doUnmock('@huggingface/transformers');
});
