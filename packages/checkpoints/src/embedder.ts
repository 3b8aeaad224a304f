import { digestOf } from './cache.js';
import { load } from './load.js';
import type { CheckpointSource, Embedder, LoadOptions } from './models.js';
import { pool } from './pooling.js';
import { sentenceSettingsOf } from './sentence-settings.js';
import { inputsOf } from './session.js';

/** Loads a sentence encoder. A text that is longer than it takes is cut at the end. */
export async function loadEmbedder(source: CheckpointSource, options: LoadOptions = {}): Promise<Embedder> {
  const { checkpoint, tokenizer, sessions, fingerprint, dispose } = await load(
    source,
    'feature-extraction',
    options,
  );
  try {
    const settings = sentenceSettingsOf(checkpoint);
    const room = tokenizer.room(1, settings.maxTokens);
    const encode = (text: string) => tokenizer.encode(settings.lowerCase ? text.toLowerCase() : text, room);

    const embedOne = async (text: string, prompt: string): Promise<Float32Array> => {
      const sequence = tokenizer.single(encode((prompt + text).trim()));
      const { data, dims } = (await sessions[0].run(inputsOf(sequence))).last_hidden_state;
      const [, , width] = dims;
      const skipped = prompt && !settings.poolsPrompt ? sequence.offset + encode(prompt).length : 0;
      return pool(settings.pooling, data.subarray(skipped * width), width);
    };

    return {
      dimension: (await embedOne('a', '')).length,
      prompts: settings.prompts,
      fingerprint: digestOf(JSON.stringify([fingerprint, { ...settings, maxTokens: room }])),
      async embed(texts, role, { onProgress, signal } = {}) {
        const vectors: Float32Array[] = [];
        for (const text of texts) {
          signal?.throwIfAborted();
          vectors.push(await embedOne(text, settings.prompts[role]));
          onProgress?.({ stage: `Embedding ${role}s`, done: vectors.length, total: texts.length });
        }
        return vectors;
      },
      dispose,
    };
  } catch (error) {
    await dispose();
    throw error;
  }
}
