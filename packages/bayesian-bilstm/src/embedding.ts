import type { Kernels, Parameter } from '@kbqa/simd-kernels';
import { fillNormal, fillXavier, randomFor } from './random.js';

export interface EmbeddingOptions {
  /** The number of tokens. */
  size: number;
  dimension: number;
  seed: number;
  /** Draws from a normal distribution in place of Xavier's. With 0 nothing is drawn, which suits saved values. */
  deviation?: number;
}

/** A vector for each token, of which a training step updates only those that were used. */
export function createEmbedding(
  kernels: Kernels,
  { size, dimension, seed, deviation }: EmbeddingOptions,
): Parameter {
  const embedding = kernels.parameter('embedding', size, dimension, { sparse: true });
  const random = randomFor(seed, 'embedding');
  if (deviation === undefined) fillXavier(embedding.values, size, dimension, random);
  else if (deviation !== 0) fillNormal(embedding.values, deviation, random);
  return embedding;
}
