import type { Fact } from '@kbqa/kb-index';
import { yieldToEventLoop } from '@kbqa/training';
import { idOf, type GraphRows } from './transe-rows.js';
import type { Side, TransE } from './transe.js';

export interface RankMetrics {
  meanReciprocalRank: number;
  meanRank: number;
  /** The share of ranks that are at most 1, 3 and 10. */
  hitsAt1: number;
  hitsAt3: number;
  hitsAt10: number;
}

/** The metrics over both sides, and over each. */
export interface LinkPrediction extends RankMetrics, Record<Side, RankMetrics> {
  /** How many facts were ranked. */
  facts: number;
  /** How many were not, as they have an unknown object or a part that was not trained. */
  skipped: number;
}

export interface LinkPredictionOptions {
  /** True facts, such as `kb.facts()`. Neither they nor the held-out ones count against a right answer. */
  known: Iterable<Fact>;
  onProgress?: (progress: { done: number; total: number }) => void;
  signal?: AbortSignal;
}

/** One end of a fact is asked for. Facts that ask the same share their distances. */
interface Query {
  side: Side;
  entity: number;
  predicate: number;
  answers: number[];
  known: number[];
}

const QUERIES_AT_ONCE = 32;

/**
 * Ranks each held-out fact's subject and object among all trained entities, in the filtered setting of
 * Bordes et al. (2013). A tie takes the mean of its best and worst rank.
 */
export async function evaluateLinkPrediction(
  model: TransE,
  heldOut: Iterable<Fact>,
  { known, onProgress, signal }: LinkPredictionOptions,
): Promise<LinkPrediction> {
  const { entities, predicates } = model.rows;
  const { queries, skipped } = collectQueries(model.rows, heldOut, known);
  if (queries.length === 0) {
    throw new RangeError(
      'No held-out fact can be ranked. Give facts whose entities and predicate were trained.',
    );
  }
  const ranks: Record<Side, number[]> = { head: [], tail: [] };
  for (let first = 0; first < queries.length; first += QUERIES_AT_ONCE) {
    signal?.throwIfAborted();
    const batch = queries.slice(first, first + QUERIES_AT_ONCE);
    const points = batch.map(
      ({ side, entity, predicate }) =>
        model.expected(side, entities.ids[entity], predicates.ids[predicate]) as Float32Array,
    );
    model.vectors.measureFrom(points, { count: entities.trained }, (distances, at) => {
      for (const rank of filteredRanks(distances, batch[at])) ranks[batch[at].side].push(rank);
    });
    onProgress?.({ done: first + batch.length, total: queries.length });
    await yieldToEventLoop();
  }
  return {
    ...summarise([...ranks.head, ...ranks.tail]),
    ...{ head: summarise(ranks.head), tail: summarise(ranks.tail), facts: ranks.tail.length, skipped },
  };
}

function collectQueries({ entities, predicates }: GraphRows, heldOut: Iterable<Fact>, known: Iterable<Fact>) {
  const queries = new Map<number, Query>();
  const keyOf = ({ side, entity, predicate }: Omit<Query, 'answers' | 'known'>): number =>
    2 * (entity * predicates.trained + predicate) + Number(side === 'tail');
  const bothSides = (fact: Fact) => {
    const [subject, predicate] = [entities.findTrained(fact[0]), predicates.findTrained(fact[1])];
    const object = fact[2] === null ? undefined : entities.findTrained(idOf(fact[2]));
    if (subject === undefined || predicate === undefined || object === undefined) return [];
    return [
      { side: 'head', entity: object, predicate, answer: subject },
      { side: 'tail', entity: subject, predicate, answer: object },
    ] as const;
  };

  let skipped = 0;
  for (const fact of heldOut) {
    const sides = bothSides(fact);
    if (sides.length === 0) skipped++;
    for (const { answer, ...asked } of sides) {
      const query = queries.get(keyOf(asked)) ?? { ...asked, answers: [], known: [] };
      query.answers.push(answer);
      queries.set(keyOf(asked), query);
    }
  }
  for (const fact of known) {
    for (const asked of bothSides(fact)) queries.get(keyOf(asked))?.known.push(asked.answer);
  }
  return { queries: [...queries.values()], skipped };
}

/** Overwrites the distances of true entities. */
function filteredRanks(distances: Float32Array, { answers, known }: Query): number[] {
  const own = answers.map((answer) => distances[answer]);
  for (const entity of [...answers, ...known]) distances[entity] = Infinity;
  return own.map((distance) => {
    let halves = 0;
    for (let entity = 0; entity < distances.length; entity++) {
      halves += Number(distances[entity] < distance) + Number(distances[entity] <= distance);
    }
    return 1 + halves / 2;
  });
}

function summarise(ranks: readonly number[]): RankMetrics {
  const mean = (of: (rank: number) => number) =>
    ranks.reduce((sum, rank) => sum + of(rank), 0) / ranks.length;
  const hitsAt = (worst: number) => mean((rank) => Number(rank <= worst));
  return {
    meanReciprocalRank: mean((rank) => 1 / rank),
    meanRank: mean((rank) => rank),
    hitsAt1: hitsAt(1),
    hitsAt3: hitsAt(3),
    hitsAt10: hitsAt(10),
  };
}
