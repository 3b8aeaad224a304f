import {
  entityOf,
  isInverse,
  predicateOf,
  writeTerm,
  type Entity,
  type KbIndex,
  type Term,
} from '@kbqa/kb-index';
import type { Pager } from './pager.js';
import { BIND_DIGITS, exactValue } from './results.js';

/** Virtuoso refuses to sort for a larger limit, so past it all subjects are fetched. */
const MOST_SORTED = 10_000;

function namedEntities(terms: KbIndex, term: Term): Entity[] {
  const entity = entityOf(terms, term);
  return entity !== undefined && terms.names.isNamed(entity) ? [entity] : [];
}

/** Up to `limit` named entities that a step leaves. Their hashes spread them, and fix their order. */
export async function sampleSubjects(
  pager: Pager,
  terms: KbIndex,
  step: string,
  limit: number,
): Promise<Entity[]> {
  const predicate = writeTerm({ id: predicateOf(step) });
  const triple = isInverse(step) ? `?other ${predicate} ?value` : `?value ${predicate} ?other`;
  const pattern = `${triple} FILTER(!isBlank(?value)) ${BIND_DIGITS} BIND(MD5(STR(?value)) AS ?hash)`;
  // Some have no name, so more are asked for than are needed.
  for (let asked = 2 * limit; ; asked *= 8) {
    const order = asked <= MOST_SORTED ? `?hash LIMIT ${asked}` : undefined;
    const rows = await pager.all({ variables: '?value ?digits ?hash', pattern, ...(order && { order }) });
    rows.sort((one, other) => Number(one.hash.id > other.hash.id) - Number(one.hash.id < other.hash.id));
    const named = new Set(rows.flatMap((row) => namedEntities(terms, exactValue(row))));
    if (named.size >= limit || rows.length < asked || !order) return [...named].slice(0, limit);
  }
}
