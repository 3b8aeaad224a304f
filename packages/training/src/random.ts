import murmurHash from 'imurmurhash';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';

export interface Random {
  /** A number from 0 up to, but not including, 1. */
  next(): number;
  /** A whole number from 0 up to, but not including, `below`. */
  integer(below: number): number;
  /** Shuffles in place, and returns the same array. */
  shuffle<Item>(items: Item[]): Item[];
  pick<Item>(items: readonly Item[]): Item;
}

/** An unsigned 32-bit seed for one named use, so that drawing more numbers in one place moves no other. */
export function deriveSeed(seed: number, ...parts: (string | number)[]): number {
  return murmurHash(JSON.stringify([seed, ...parts])).result();
}

export function createRandom(seed: number): Random {
  // Hashing fills the whole state. Seeded directly, neighbouring seeds start with neighbouring numbers.
  const generator = xoroshiro128plusFromState([0, 1, 2, 3].map((word) => deriveSeed(seed, word) | 0));

  const integer = (below: number): number => {
    if (!(below >= 1)) throw new RangeError(`Cannot choose among ${below} things. Give at least one.`);
    return uniformInt(generator, 0, below - 1);
  };

  return {
    next: () => uniformFloat64(generator),
    integer,
    shuffle(items) {
      for (let last = items.length - 1; last > 0; last--) {
        const other = integer(last + 1);
        [items[last], items[other]] = [items[other], items[last]];
      }
      return items;
    },
    pick: (items) => items[integer(items.length)],
  };
}
