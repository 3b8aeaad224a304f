import { groupStarts } from './groups.js';
import { NONE } from './number-list.js';

/**
 * The facts in one direction. An entity's rows run from `starts[entity]` up to `starts[entity + 1]`, sorted
 * by predicate and then by target. An unknown value is the target `NONE`.
 */
export interface Adjacency {
  starts: Uint32Array;
  predicates: Uint16Array | Uint32Array;
  targets: Uint32Array;
}

// A predicate and a target sort as one number, which a double holds exactly.
const TARGET_RANGE = 2 ** 32;
export const MAX_PREDICATES = 2 ** 21;

/** Groups facts by their source, and drops repeats and the facts whose source is `NONE`. */
export function buildAdjacency(
  sources: Uint32Array,
  factPredicates: Uint32Array,
  factTargets: Uint32Array,
  counts: { entities: number; predicates: number },
): Adjacency {
  const starts = groupStarts(sources, counts.entities);
  const next = starts.slice();
  const pairs = new Float64Array(starts[counts.entities]);
  for (let fact = 0; fact < sources.length; fact++) {
    if (sources[fact] === NONE) continue;
    pairs[next[sources[fact]]++] = factPredicates[fact] * TARGET_RANGE + factTargets[fact];
  }

  let kept = 0;
  for (let entity = 0, row = 0; entity < counts.entities; entity++) {
    const end = starts[entity + 1];
    if (end - row > 1) pairs.subarray(row, end).sort();
    for (let previous = -1; row < end; row++) {
      if (pairs[row] !== previous) previous = pairs[kept++] = pairs[row];
    }
    starts[entity + 1] = kept;
  }

  const predicates = counts.predicates <= 2 ** 16 ? new Uint16Array(kept) : new Uint32Array(kept);
  const targets = new Uint32Array(kept);
  for (let row = 0; row < kept; row++) {
    predicates[row] = pairs[row] / TARGET_RANGE;
    targets[row] = pairs[row] - predicates[row] * TARGET_RANGE;
  }
  return { starts, predicates, targets };
}

/** The first row from `start` whose predicate is at least `predicate`. It gallops, so a hub costs a few reads. */
export function seek({ predicates }: Adjacency, start: number, end: number, predicate: number): number {
  let stride = 1;
  while (start + stride <= end && predicates[start + stride - 1] < predicate) {
    start += stride;
    stride *= 2;
  }
  end = Math.min(end, start + stride - 1);
  while (start < end) {
    const middle = (start + end) >>> 1;
    if (predicates[middle] < predicate) start = middle + 1;
    else end = middle;
  }
  return start;
}
