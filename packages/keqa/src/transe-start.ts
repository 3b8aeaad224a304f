import type { Translations } from '@kbqa/simd-kernels';
import type { Random } from '@kbqa/training';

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

export function lengthOf(vector: Float32Array): number {
  let squares = 0;
  for (let at = 0; at < vector.length; at++) squares += vector[at] * vector[at];
  return Math.sqrt(squares);
}

export function scaleTo(vector: Float32Array, length: number): void {
  const scale = length / (lengthOf(vector) || 1);
  for (let at = 0; at < vector.length; at++) vector[at] *= scale;
}
