import type { Adjacency } from './adjacency.js';
import type { LiteralType } from './fact.js';
import type { Predicate } from './knowledge-base.js';
import type { NameTables } from './name-tables.js';
import type { PredicateDescription } from './predicate-description.js';
import type { PoolTables } from './string-pool.js';

/** All that an index holds: typed arrays and a little JSON, the same in memory and on disk. */
export interface IndexTables {
  base: string;
  /** Ids under the tag `ENTITY_TAG`, and literals under their place in `literalTypes` plus one. */
  terms: PoolTables;
  literalTypes: LiteralType[];
  predicates: Predicate[];
  /** As the user gave them, so that a changed index can infer the rest afresh. */
  descriptions: [id: string, description: PredicateDescription][];
  forward: Adjacency;
  backward: Adjacency;
  names: NameTables;
}

export const ENTITY_TAG = 0;
