import { isBlank, isResource, type RdfGraph, type RdfObject, type Resource } from './rdf-graph.js';
import { RDF } from './rdf-terms.js';

const FIRST = `${RDF}first`;
const REST = `${RDF}rest`;
const EMPTY_LIST = `${RDF}nil`;

/** Turns `:book :author (:a :b)` into one fact for each member, since people ask for the members. */
export function unrollLists(graph: RdfGraph): void {
  const firsts = graph.valueBySubject(FIRST);
  const empty = graph.resources.get(EMPTY_LIST);
  if (firsts.size === 0 && !empty) return;
  const rests = graph.valueBySubject(REST);
  const isCell = (object: RdfObject): object is Resource =>
    isResource(object) && isBlank(object) && firsts.has(object);
  const isListLink = (predicate: string) => predicate === FIRST || predicate === REST;

  const unrolled = new Set<Resource>();
  graph.rewrite((kept, subject, predicate, object) => {
    if (object === empty && !isListLink(predicate)) return;
    if (isListLink(predicate) || !isCell(object)) return kept.add(subject, object);
    // A set visits what is added while it is iterated, and visits a circular list once.
    const cells = new Set([object]);
    for (const cell of cells) {
      unrolled.add(cell);
      const [member = null, rest = null] = [firsts.get(cell), rests.get(cell)];
      if (member !== empty && !isCell(member)) kept.add(subject, member);
      for (const next of [member, rest]) if (isCell(next)) cells.add(next);
    }
  });
  graph.rewrite((kept, subject, predicate, object) => {
    if (!isListLink(predicate) || !unrolled.has(subject)) kept.add(subject, object);
  });
}
