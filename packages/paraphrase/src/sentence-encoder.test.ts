import { loadEmbedder } from '@kbqa/checkpoints';
import { expect, it, vi } from 'vitest';
import { loadEncoder } from './index.js';

vi.mock('@kbqa/checkpoints', () => ({
  loadEmbedder: vi.fn(async () => ({
    embed: async (texts) => texts.map((text) => Float32Array.of(text.length)),
  })),
}));

it('loads a checkpoint at full precision, and keeps its name', async () => {
  const listeners = { onProgress() {}, signal: new AbortController().signal };
  const encoder = await loadEncoder('any/model', listeners);
  expect(loadEmbedder).toHaveBeenCalledWith('any/model', { ...listeners, precision: 'float32' });
  expect(encoder.name).toBe('any/model');
  expect(await encoder.embed('four')).toEqual(Float32Array.of(4));
});
