import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';

export function seededGenerator(seed: number): RandomGenerator {
  const generator = xoroshiro128plus(seed);
  // Without a jump, nearby seeds give nearly the same first numbers.
  generator.jump();
  return generator;
}
