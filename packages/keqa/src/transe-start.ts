import type { Translations } from '@kbqa/simd-kernels';
import type { Random } from '@kbqa/training';
import { lengthOf, scaleTo } from './vectors.js';

/** Points every vector in a direction of its own, at length 1. */
export function randomise(vectors: Translations, random: Random): void {
  for (const table of ['predicates', 'entities'] as const) {
    for (let row = 0; row < vectors.shape[table]; row++) {
      const vector = vectors.vector(table, row);
      for (let at = 0; at < vector.length; at++) vector[at] = random.next() - 0.5;
      scaleTo(vector, 1);
    }
  }
}

/** Gives the predicates from row `trained` on the median length of those before. */
export function scaleUntrainedPredicates(vectors: Translations, trained: number): void {
  const lengths = Float64Array.from({ length: trained }, (_, row) =>
    lengthOf(vectors.vector('predicates', row)),
  );
  const median = lengths.sort().at(trained >> 1) ?? 1;
  for (let row = trained; row < vectors.shape.predicates; row++)
    scaleTo(vectors.vector('predicates', row), median);
}
