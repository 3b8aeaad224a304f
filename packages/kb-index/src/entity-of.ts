import type { Entity, KnowledgeBase } from './knowledge-base.js';
import type { Term } from './rdf-term.js';

/** The entity or named literal that is just this term. An id alone cannot tell the postcode 10115 from the number. */
export function entityOf(
  kb: Pick<KnowledgeBase, 'entity' | 'value' | 'names'>,
  term: Term,
): Entity | undefined {
  const isSame = (entity: Entity): boolean => {
    const { id, datatype, language } = kb.value(entity);
    return id === term.id && datatype === term.datatype && language === term.language;
  };
  const first = kb.entity(term.id);
  return first === undefined || isSame(first) ? first : Array.from(kb.names.bearers(term.id)).find(isSame);
}
