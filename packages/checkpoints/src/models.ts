import type { ModelFiles, Progress } from '@kbqa/answerer';

/** A name on Hugging Face, a folder, or a folder's files. */
export type CheckpointSource = string | ModelFiles;

export interface Listeners {
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
}

export interface LoadOptions extends Listeners {
  threads?: number;
  /** Of the weights of the matrix products. The default is 'int8'. */
  precision?: 'int8' | 'float32';
}

interface Loaded {
  /** Changes whenever the weights, the pooling or the precision do. */
  readonly fingerprint: string;
  dispose(): Promise<void>;
}

/** Takes texts to vectors of length 1. A text's vector does not depend on the other texts. */
export interface Embedder extends Loaded {
  readonly dimension: number;
  /** What it puts before each text. Whoever trains the checkpoint further must do the same. */
  readonly prompts: { question: string; passage: string };
  /** Some checkpoints expect a prefix that tells a question from a passage. */
  embed(
    texts: readonly string[],
    role: 'question' | 'passage',
    listeners?: Listeners,
  ): Promise<Float32Array[]>;
}

export interface CrossEncoder extends Loaded {
  /** The log odds that each passage answers the question. */
  score(question: string, passages: readonly string[]): Promise<number[]>;
}

export interface Span {
  /** Exactly `passage.slice(start, end)`. */
  text: string;
  start: number;
  end: number;
  probability: number;
  /** The sum of the start and end logits, which can be compared across passages. */
  logit: number;
}

export interface SpanReader extends Loaded {
  /** The likeliest span of a passage of any length, or none if the passage is empty. */
  read(question: string, passage: string): Promise<Span | undefined>;
}

export interface TextToText extends Loaded {
  /** The name or folder that it was loaded from, which tells what prompts it knows. */
  readonly name: string;
  /** Decodes greedily, 64 tokens at most unless told otherwise. */
  generate(input: string, options?: { maxTokens?: number }): Promise<{ text: string; probability: number }>;
  /** The log probability of each output. The input is encoded once. */
  score(input: string, outputs: readonly string[]): Promise<number[]>;
}
