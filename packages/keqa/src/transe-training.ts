import type { Fact, KbIndex } from '@kbqa/kb-index';
import type { Kernels, Norm, Translations } from '@kbqa/simd-kernels';
import { createRandom, deriveSeed, fit, type FitProgress } from '@kbqa/training';
import { marginLoss, withNegatives } from './transe-loss.js';
import { idOf, numberFacts } from './transe-rows.js';
import { randomise } from './transe-start.js';
import { TransE, vectorsFor } from './transe.js';

export interface TransEOptions {
  kernels: Kernels;
  dimension?: number;
  epochs?: number;
  norm?: Norm;
  /** How much nearer than a false fact a true one should be. */
  margin?: number;
  optimiser?: 'adam' | 'sgd';
  rate?: number;
  batchSize?: number;
  /** How many false facts stand against each true one. */
  negatives?: number;
  seed?: number;
  /** The facts to train on. The default is all of the index's. */
  facts?: Iterable<Fact>;
  onProgress?: (progress: FitProgress) => void;
  signal?: AbortSignal;
}

/** Gives a vector to every entity, literal and predicate in the facts of the index. */
export async function trainTransE(kb: KbIndex, options: TransEOptions): Promise<TransE> {
  const { kernels, dimension = 64, norm = 2, seed = 1 } = options;
  const { triples, ...rows } = numberFacts(options.facts ?? kb.facts());
  for (const [subject, predicate, object] of kb.facts()) {
    rows.entities.add(subject);
    rows.predicates.add(predicate);
    if (object !== null) rows.entities.add(idOf(object));
  }
  const vectors = vectorsFor(rows, kernels, { dimension, norm });
  try {
    randomise(vectors, createRandom(deriveSeed(seed, 'TransE')));
    if (triples.length > 0) await fitVectors(vectors, triples, rows.entities.trained, { ...options, seed });
    return new TransE(rows, vectors);
  } catch (error) {
    vectors.dispose();
    throw error;
  }
}

async function fitVectors(
  vectors: Translations,
  triples: Uint32Array,
  entities: number,
  options: TransEOptions & { seed: number },
): Promise<void> {
  const { kernels, seed, onProgress, signal } = options;
  const {
    epochs = 30,
    margin = 1,
    optimiser = 'adam',
    rate = 0.01,
    batchSize = 1024,
    negatives = 1,
  } = options;
  let moved = new Set<number>();
  await fit({
    ...{ kernels, epochs, batchSize, seed, onProgress, signal },
    parameters: [vectors.entities, vectors.predicates],
    examples: Array.from({ length: triples.length / 3 }, (_, fact) => fact),
    optimiser: { kind: optimiser, rate, sum: true },
    step(batch, stepSeed) {
      const groups = withNegatives(triples, batch, { negatives, entities }, createRandom(stepSeed));
      const loss = marginLoss(vectors, groups, { negatives, margin });
      moved = new Set(vectors.entities.touchedRows);
      return loss;
    },
    constrain: () => vectors.normalise(moved),
  });
}
