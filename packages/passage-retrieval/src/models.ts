export interface Listeners {
  onProgress?: (progress: { stage: string; done: number; total?: number }) => void;
  signal?: AbortSignal;
}

/** Takes texts to vectors of length 1. `loadEmbedder` of `@kbqa/checkpoints` gives one. */
export interface Encoder {
  /** Tells whether saved vectors are this encoder's. */
  readonly fingerprint: string;
  readonly dimension: number;
  embed(
    texts: readonly string[],
    role: 'question' | 'passage',
    listeners?: Listeners,
  ): Promise<Float32Array[]>;
}

export interface Reranker {
  /** The log odds that each passage answers the question. */
  score(question: string, passages: readonly string[]): Promise<number[]>;
}

/** With none of these, the search is by BM25 alone. */
export interface Models {
  /** It embeds questions and passages alike, as in Sentence-BERT. */
  encoder?: Encoder;
  /** With this, `encoder` embeds only the questions, as in DPR. */
  passageEncoder?: Encoder;
  reranker?: Reranker;
}
