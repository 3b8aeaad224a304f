import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** Seeded choices. */
export class Random {
  readonly #generator;

  constructor(seed: number) {
    this.#generator = xoroshiro128plus(seed);
    // The first draws of nearby seeds are alike.
    this.#generator.jump();
  }

  chance(probability: number): boolean {
    return uniformFloat64(this.#generator) < probability;
  }

  below(limit: number): number {
    return Math.floor(uniformFloat64(this.#generator) * limit);
  }

  pick<T>(items: readonly T[]): T | undefined {
    return items[this.below(items.length)];
  }

  weighted<T>(items: readonly T[], weightOf: (item: T) => number): T | undefined {
    let left = uniformFloat64(this.#generator) * items.reduce((sum, item) => sum + weightOf(item), 0);
    return items.find((item) => (left -= weightOf(item)) < 0);
  }

  /** Half the time the first item, and otherwise any. */
  favouringFirst<T>(items: readonly T[]): T | undefined {
    return this.chance(0.5) ? items[0] : this.pick(items);
  }

  shuffled<T>(items: readonly T[]): T[] {
    const result = [...items];
    for (let last = result.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [result[last], result[other]] = [result[other], result[last]];
    }
    return result;
  }
}
