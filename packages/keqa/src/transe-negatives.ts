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
