import { literalType, XSD_STRING } from './fact.js';
import type { KbIndex } from './kb-index.js';
import { MAIN_NAME, OTHER_NAME } from './path.js';
import { writeTerm, type Term } from './rdf-term.js';

export function* nTriples(index: KbIndex, withNames: boolean): Generator<string> {
  const line = (subject: string, predicate: string, object: Term): string =>
    `${[{ id: subject }, { id: predicate }, object].map((term) => writeTerm(term, index.base)).join(' ')} .`;

  for (const [subject, predicate, object] of index.facts()) {
    if (object === null) continue;
    yield line(
      subject,
      predicate,
      typeof object === 'string' ? { id: object } : { id: object.text, ...literalType(object) },
    );
  }
  if (!withNames) return;

  // Where the facts use one of these predicates, more triples would change what it leads to.
  const taken = new Set(index.predicates.map(({ id }) => id));
  for (let entity = 0; entity < index.entityCount; entity++) {
    for (const [rank, { name, searchable }] of index.names.given(entity).entries()) {
      const predicate = rank === 0 ? MAIN_NAME : OTHER_NAME;
      if (!searchable || taken.has(predicate)) continue;
      yield line(index.value(entity).id, predicate, { id: name, datatype: XSD_STRING });
    }
  }
}
