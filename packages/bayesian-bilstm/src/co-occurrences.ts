import type { Sequences } from '@kbqa/simd-kernels';

/** How far apart two tokens of a sequence may be. */
const WINDOW = 10;

/** Visits each ordered pair of tokens that occur near each other, with the sum of 1 / distance. */
export function eachCoOccurrence(
  sequences: Sequences,
  size: number,
  visit: (token: number, neighbour: number, count: number) => void,
): void {
  // All sequences in a row, with -1 around each, and the places of each token as a linked list.
  const text = new Int32Array(sequences.reduce((sum, { length }) => sum + length + 1, 1)).fill(-1);
  const previous = new Int32Array(text.length);
  const last = new Int32Array(size);
  let place = 1;
  for (const sequence of sequences) {
    for (let at = 0; at < sequence.length; at++, place++) {
      const token = sequence[at];
      if (token >>> 0 !== token || token >= size)
        throw new RangeError(`There are ${size} tokens, so ${token} is not one.`);
      text[place] = token;
      previous[place] = last[token];
      last[token] = place;
    }
    place++;
  }

  const counts = new Float64Array(size);
  for (let token = 0; token < size; token++) {
    const neighbours: number[] = [];
    const look = (from: number, direction: number) => {
      for (
        let distance = 1, other;
        distance <= WINDOW && (other = text[from + direction * distance]) >= 0;
        distance++
      ) {
        if (counts[other] === 0) neighbours.push(other);
        counts[other] += 1 / distance;
      }
    };
    for (let at = last[token]; at > 0; at = previous[at]) {
      look(at, -1);
      look(at, 1);
    }
    for (const neighbour of neighbours) {
      visit(token, neighbour, counts[neighbour]);
      counts[neighbour] = 0;
    }
  }
}
