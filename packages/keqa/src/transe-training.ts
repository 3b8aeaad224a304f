import type { Fact, KbIndex } from '@kbqa/kb-index';
import { TranslationTrainer, type Kernels, type Norm, type Translations } from '@kbqa/simd-kernels';
import { createRandom, deriveSeed, fit, type FitProgress } from '@kbqa/training';
import { withNegatives } from './transe-negatives.js';
import { idOf, numberFacts } from './transe-rows.js';
import { randomise, scaleUntrainedPredicates } from './transe-start.js';
import { TransE, vectorsFor } from './transe.js';

export interface TransEOptions {
  kernels: Kernels;
  dimension?: number;
  epochs?: number;
  norm?: Norm;
  /** How much nearer than a false fact a true one should be. */
  margin?: number;
  /** AdaGrad's learning rate. */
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
    scaleUntrainedPredicates(vectors, rows.predicates.trained);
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
  const { epochs = 30, margin = 0.5, rate = 0.1, batchSize = 1024, negatives = 4 } = options;
  const trainer = new TranslationTrainer(vectors, { negatives, margin, rate });
  try {
    await fit({
      ...{ kernels, epochs, batchSize, seed, onProgress, signal },
      // The kernel updates the rows itself and holds no table of gradients, so the optimiser has nothing to do.
      parameters: [],
      optimiser: { kind: 'sgd', rate },
      examples: Array.from({ length: triples.length / 3 }, (_, fact) => fact),
      step: (batch, stepSeed) =>
        trainer.step(withNegatives(triples, batch, { negatives, entities }, createRandom(stepSeed))) /
        negatives,
    });
  } finally {
    trainer.dispose();
  }
}
