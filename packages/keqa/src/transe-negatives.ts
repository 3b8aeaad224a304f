import type { Random } from '@kbqa/training';

export interface Corruption {
  /** How many false facts stand against each true one. */
  negatives: number;
  /** False facts draw on this many of the first entities. */
  entities: number;
}

/** Each fact of the batch, followed by copies of it that all have another subject, or all another object. */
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
    const end = 2 * random.integer(2);
    for (let negative = fact + 3; negative < fact + groupSize; negative += 3) {
      for (let place = 0; place < 3; place++) groups[negative + place] = groups[fact + place];
      if (entities === 1) continue;
      const other = random.integer(entities - 1);
      groups[negative + end] = other + Number(other >= groups[fact + end]);
    }
  }
  return groups;
}
