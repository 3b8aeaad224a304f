import { isResource, type RdfGraph, type Resource } from './rdf-graph.js';
import { RDF } from './rdf-terms.js';

/** Turns `:book :author (:a :b)` into one fact for each member, since people ask for the members. */
export function unrollLists(graph: RdfGraph): void {
  const firsts = graph.valueBySubject(`${RDF}first`);
  if (firsts.size === 0) return;
  const rests = graph.valueBySubject(`${RDF}rest`);
  const isCell = (resource: Resource) => resource.id.startsWith('_:') && firsts.has(resource);

  graph.rewrite((kept, subject, _predicate, object) => {
    if (isCell(subject)) return;
    if (!isResource(object) || !isCell(object)) return kept.add(subject, object);
    // A set visits what is added while it is iterated, and visits a circular list once.
    const cells = new Set([object]);
    for (const cell of cells) {
      for (const [at, next = null] of [firsts.get(cell), rests.get(cell)].entries()) {
        if (isResource(next) && isCell(next)) cells.add(next);
        else if (at === 0) kept.add(subject, next);
      }
    }
  });
}
