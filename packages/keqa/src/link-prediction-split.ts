import type { Fact } from '@kbqa/kb-index';
import { createRandom, deriveSeed } from '@kbqa/training';
import { numberFacts } from './transe-rows.js';

export interface FactSplit {
  train: Fact[];
  heldOut: Fact[];
}

/**
 * Holds out a random share of the facts with a known object. Every entity and predicate keeps a fact to train on,
 * so a sparse graph may give up less than was asked.
 */
export function holdOutFacts(facts: Iterable<Fact>, { share = 0.05, seed = 1 } = {}): FactSplit {
  if (!(share >= 0 && share < 1))
    throw new RangeError(`share must be at least 0 and below 1, but it is ${share}.`);
  const all = [...facts];
  const known = all.flatMap((fact, position) => (fact[2] === null ? [] : [position]));
  createRandom(deriveSeed(seed, 'held-out facts')).shuffle(known);
  const { entities, predicates, triples } = numberFacts(known.map((position) => all[position]));
  const partsOf = (fact: number) =>
    new Set([triples[3 * fact], entities.trained + triples[3 * fact + 1], triples[3 * fact + 2]]);

  const factsLeft = new Uint32Array(entities.trained + predicates.trained);
  for (let fact = 0; fact < known.length; fact++) for (const part of partsOf(fact)) factsLeft[part]++;
  const held = new Set<number>();
  for (let fact = 0; fact < known.length && held.size < Math.round(share * known.length); fact++) {
    const parts = [...partsOf(fact)];
    if (parts.some((part) => factsLeft[part] === 1)) continue;
    for (const part of parts) factsLeft[part]--;
    held.add(known[fact]);
  }
  return {
    train: all.filter((_, position) => !held.has(position)),
    heldOut: all.filter((_, position) => held.has(position)),
  };
}
