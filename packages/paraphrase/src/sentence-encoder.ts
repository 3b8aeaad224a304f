import type { Progress } from '@kbqa/answerer';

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

/** Loads a sentence encoder by its name on Hugging Face, or from a folder. This needs Node.js. */
export async function loadEncoder(nameOrFolder: string, options: LoadOptions = {}): Promise<SentenceEncoder> {
  // The manifest's "browser" field leaves this out of a page, which brings its own encoder.
  const { loadEmbedder } = await import('@kbqa/checkpoints');
  const embedder = await loadEmbedder(nameOrFolder, { ...options, precision: 'float32' });
  return { name: nameOrFolder, embed: async (text) => (await embedder.embed([text], 'question'))[0] };
}
