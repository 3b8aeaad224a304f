import type { Entity, KnowledgeBase, Value } from './knowledge-base.js';
import { keyOf, type Name } from './name-index.js';

/**
 * Entities with a name that starts with `text`, in alphabetical order, each under the spelling that matched.
 * Namesakes take only the room that is left when every name has had its turn. It asks nothing of a remote store.
 */
export function suggestNames(kb: KnowledgeBase, text: string, limit = 10): Value[] {
  const prefix = keyOf(text);
  if (prefix === '') return [];
  const { names } = kb;
  const matches: Name[] = [];
  for (const name of names.startingWith(prefix)) {
    if (matches.length >= limit) break;
    if (names.entities(name).length > 0) matches.push(name);
  }

  const spelled = (entity: Entity, name: Name): Value => {
    const value = kb.value(entity);
    const spelling = names.spellings(entity).find((each) => keyOf(each) === names.key(name));
    return { id: value.id, name: spelling ?? value.name };
  };
  let spare = limit - matches.length;
  return matches.flatMap((name) => {
    const entities = names.entities(name);
    const namesakes = Math.min(entities.length - 1, spare);
    spare -= namesakes;
    return Array.from({ length: 1 + namesakes }, (_, at) => spelled(entities[at], name));
  });
}
