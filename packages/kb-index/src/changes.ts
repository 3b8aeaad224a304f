import { literalType, namePairs, type Fact, type Names } from './fact.js';
import type { IndexBuilder } from './index-builder.js';
import type { KbIndex } from './kb-index.js';

export interface Changes {
  add?: Iterable<Fact>;
  /** Removed before any are added. An object given as a string also matches a literal with that text. */
  remove?: Iterable<Fact>;
  /** They come after the names that an entity already has. */
  names?: Names;
}

function factKey([subject, predicate, object]: Fact): string {
  const spelled = object === null || typeof object === 'string' ? object : [object.text, literalType(object)];
  return JSON.stringify([subject, predicate, spelled]);
}

/** Gives the builder an index's facts and names, as changed. */
export function copyWithChanges(index: KbIndex, changes: Changes, builder: IndexBuilder): void {
  const removals = [...(changes.remove ?? [])];
  const touched = new Set(removals.map(([subject]) => subject));
  const removed = new Set(removals.map(factKey));
  const isRemoved = ([subject, predicate, object]: Fact): boolean =>
    touched.has(subject) &&
    [object, typeof object === 'string' ? object : (object?.text ?? null)].some((spelling) =>
      removed.has(factKey([subject, predicate, spelling])),
    );

  for (const fact of index.facts()) if (!isRemoved(fact)) builder.addFact(...fact);
  for (const fact of changes.add ?? []) builder.addFact(...fact);

  for (let entity = 0; entity < index.entityCount; entity++) {
    for (const { name, searchable } of index.names.given(entity)) {
      builder.addName(index.value(entity).id, name, { searchable });
    }
  }
  for (const [id, name] of namePairs(changes.names ?? [])) builder.addName(id, name);
}
