import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { mersenne } from 'pure-rand/generator/mersenne';

/** Seeded draws, even or skewed. */
export class Dice {
  private readonly generator;

  constructor(seed: number) {
    this.generator = mersenne(seed);
  }

  fraction(): number {
    return uniformFloat64(this.generator);
  }

  below(count: number): number {
    return Math.floor(this.fraction() * count);
  }

  /** Zipf's law: the chance of a rank falls as one over it. */
  rank(count: number): number {
    return Math.floor((count + 1) ** this.fraction()) - 1;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }
}

/** A graph with FB2M's proportions. An entity's facts run from `starts[entity]` up to `starts[entity + 1]`. */
export interface SkewedGraph {
  names: string[][];
  predicateIds: string[];
  starts: Uint32Array;
  predicates: Uint32Array;
  objects: Uint32Array;
}

const FACTS_AN_ENTITY = 7;
const PREDICATES_A_TYPE = 10;
/** The largest subject has 100,000 of 14 million facts. */
const HUB_SHARE = 1 / 140;
const HUB_COUNT = 100;

const COMMON_WORDS = 'the of a in and love john live you to my new de on i'.split(' ');
const SYLLABLES = ['', ...'b c d f g h j k l m n p r s t v w z br ch cl gr sh st th tr'.split(' ')].flatMap(
  (onset) => 'a e i o u an er in on el or us ay'.split(' ').map((rhyme) => onset + rhyme),
);

function inventWord(dice: Dice): string {
  const length = dice.pick([1, 2, 2, 2, 3, 3]);
  return Array.from({ length }, () => dice.pick(SYLLABLES)).join('');
}

/** Words follow Zipf's law, and so do the names that entities share. One entity in eight has an alias. */
function inventNames(count: number, dice: Dice): string[][] {
  const vocabulary = [...COMMON_WORDS, ...Array.from({ length: count / 3 }, () => inventWord(dice))].map(
    (word) => word[0].toUpperCase() + word.slice(1),
  );
  const inventName = (): string => {
    const rare = dice.pick(vocabulary);
    const others = Array.from(
      { length: dice.pick([0, 1, 1, 1, 1, 2, 2, 3, 4, 6]) },
      () => vocabulary[dice.rank(vocabulary.length)],
    );
    return [...others, rare].join(' ');
  };
  const shared = Array.from({ length: Math.ceil(count / 40) }, inventName);
  return Array.from({ length: count }, () => [
    dice.fraction() < 0.1 ? shared[dice.rank(shared.length)] : inventName(),
    ...(dice.fraction() < 0.125 ? [inventName()] : []),
  ]);
}

/** Every entity has a fact, most have a few, and the hubs have thousands. */
function drawStarts(factCount: number, entityCount: number, dice: Dice): Uint32Array {
  const starts = new Uint32Array(entityCount + 1).fill(1, 1);
  let left = factCount - entityCount;
  for (let hub = 1; hub <= HUB_COUNT; hub++) {
    const facts = Math.floor((factCount * HUB_SHARE) / hub);
    starts[1 + dice.below(entityCount)] += facts;
    left -= facts;
  }
  while (left > 0) {
    const facts = Math.min(left, 1 + dice.rank(20));
    starts[1 + dice.below(entityCount)] += facts;
    left -= facts;
  }
  for (let entity = 0; entity < entityCount; entity++) starts[entity + 1] += starts[entity];
  return starts;
}

/** Makes exactly `factCount` distinct facts. Each entity has a type, which decides most of its predicates. */
export function skewedGraph(factCount: number, predicateCount: number, dice: Dice): SkewedGraph {
  if (!(factCount >= 1000 && predicateCount >= PREDICATES_A_TYPE)) {
    throw new RangeError(`Ask for at least 1000 facts and ${PREDICATES_A_TYPE} predicates.`);
  }
  const entityCount = Math.ceil(factCount / FACTS_AN_ENTITY);
  const typeCount = Math.ceil(predicateCount / PREDICATES_A_TYPE);
  const types = Array.from({ length: typeCount }, () => `${inventWord(dice)}/${inventWord(dice)}`);
  const ids = new Set<string>();
  while (ids.size < predicateCount) {
    ids.add(`${types[Math.floor(ids.size / PREDICATES_A_TYPE)]}/${inventWord(dice)}_${inventWord(dice)}`);
  }
  // Each predicate has its own popular objects, such as a country or a genre.
  const favourites = Array.from(ids, () => dice.below(entityCount));

  const starts = drawStarts(factCount, entityCount, dice);
  const [predicates, objects] = [new Uint32Array(factCount), new Uint32Array(factCount)];
  for (let subject = 0; subject < entityCount; subject++) {
    const type = dice.rank(typeCount);
    const taken = new Set<number>();
    for (let row = starts[subject]; row < starts[subject + 1];) {
      const firstOfType = dice.fraction() < 0.15 ? 0 : type * PREDICATES_A_TYPE;
      const predicate = (firstOfType + dice.rank(PREDICATES_A_TYPE)) % predicateCount;
      const object = (favourites[predicate] + dice.rank(entityCount)) % entityCount;
      if (taken.has(predicate * entityCount + object)) continue;
      taken.add(predicate * entityCount + object);
      predicates[row] = predicate;
      objects[row++] = object;
    }
  }
  return { names: inventNames(entityCount, dice), predicateIds: [...ids], starts, predicates, objects };
}

export const entityId = (entity: number): string => `m/0${(entity + 32 ** 4).toString(32)}`;

export function* factsOf(
  graph: SkewedGraph,
): Generator<[subject: string, predicate: string, object: string]> {
  for (let entity = 0; entity < graph.names.length; entity++) {
    const subject = entityId(entity);
    for (let row = graph.starts[entity]; row < graph.starts[entity + 1]; row++) {
      yield [subject, graph.predicateIds[graph.predicates[row]], entityId(graph.objects[row])];
    }
  }
}
