import type { Translations } from '@kbqa/simd-kernels';
import type { Random } from '@kbqa/training';

export interface Corruption {
  /** How many false facts stand against each true one. */
  negatives: number;
  /** False facts draw on this many of the first entities. */
  entities: number;
}

/** Each fact of the batch, followed by copies of it that have another entity as subject or as object. */
export function withNegatives(
  triples: Uint32Array,
  batch: readonly number[],
  { negatives, entities }: Corruption,
  random: Random,
): Uint32Array {
  const groups = new Uint32Array(3 * batch.length * (1 + negatives));
  let at = 0;
  for (const fact of batch) {
    for (let copy = 0; copy <= negatives; copy++, at += 3) {
      for (let place = 0; place < 3; place++) groups[at + place] = triples[3 * fact + place];
      if (copy === 0 || entities === 1) continue;
      const draw = random.integer(2 * (entities - 1));
      const [end, other] = [at + 2 * (draw & 1), draw >> 1];
      groups[end] = other < groups[end] ? other : other + 1;
    }
  }
  return groups;
}

/**
 * Gives Σ max(0, margin + d(fact) − d(negative)), equation 1 of Bordes et al. (2013), and adds its gradient.
 * Each fact takes the mean over its negatives.
 */
export function marginLoss(
  vectors: Translations,
  groups: Uint32Array,
  { negatives, margin }: { negatives: number; margin: number },
): number {
  const distances = vectors.distances(groups);
  const weights = new Float32Array(distances.length);
  let loss = 0;
  for (let fact = 0; fact < distances.length; fact += 1 + negatives) {
    for (let negative = fact + 1; negative <= fact + negatives; negative++) {
      const shortfall = margin + distances[fact] - distances[negative];
      if (shortfall <= 0) continue;
      loss += shortfall / negatives;
      weights[fact] += 1 / negatives;
      weights[negative] = -1 / negatives;
    }
  }
  vectors.addGradients(groups, distances, weights);
  return loss;
}
