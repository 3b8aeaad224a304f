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
  const groupSize = 3 * (1 + negatives);
  const groups = new Uint32Array(batch.length * groupSize);
  // Gathering has a loop of its own, so that its reads of memory overlap.
  for (let at = 0; at < batch.length; at++) {
    for (let place = 0; place < 3; place++) groups[at * groupSize + place] = triples[3 * batch[at] + place];
  }
  for (let fact = 0; fact < groups.length; fact += groupSize) {
    for (let negative = fact + 3; negative < fact + groupSize; negative += 3) {
      for (let place = 0; place < 3; place++) groups[negative + place] = groups[fact + place];
      if (entities === 1) continue;
      const draw = random.integer(2 * (entities - 1));
      const end = negative + 2 * (draw & 1);
      const other = draw >> 1;
      groups[end] = other + Number(other >= groups[end]);
    }
  }
  return groups;
}
