import { invert, isInverse, predicateOf } from '@kbqa/kb-index';
import { isBlank, isResource, Pairs, type RdfGraph, type Resource } from './rdf-graph.js';
import { OWL, RDFS, TYPE } from './rdf-terms.js';

/** Everything is one of these, so saying so tells nothing. */
const TOP_TERMS = new Set([
  `${OWL}Thing`,
  `${RDFS}Resource`,
  `${OWL}topObjectProperty`,
  `${OWL}topDataProperty`,
]);

class Implications<T> {
  private readonly direct = new Map<T, T[]>();
  private readonly closed = new Map<T, T[]>();

  get isEmpty(): boolean {
    return this.direct.size === 0;
  }

  add(from: T, to: T): void {
    const known = this.direct.get(from);
    if (known) known.push(to);
    else this.direct.set(from, [to]);
  }

  /** All that follows from `start`, in any number of steps. */
  from(start: T): T[] {
    let implied = this.closed.get(start);
    if (!implied) {
      const reached = new Set([start]);
      for (const each of reached) this.direct.get(each)?.forEach((next) => reached.add(next));
      this.closed.set(start, (implied = [...reached].slice(1)));
    }
    return implied;
  }
}

const isInformative = (term: Resource) => !isBlank(term) && !TOP_TERMS.has(term.id);

/** Adds the facts that follow from inverse, symmetric and subproperty declarations. */
function inferProperties(graph: RdfGraph): boolean {
  const steps = new Implications<string>();
  const imply = (from: Resource, to: Resource, inverted: boolean) => {
    if (!isInformative(to)) return;
    steps.add(from.id, inverted ? invert(to.id) : to.id);
    steps.add(invert(from.id), inverted ? to.id : invert(to.id));
  };
  graph.forEachLink(`${RDFS}subPropertyOf`, (narrow, broad) => imply(narrow, broad, false));
  graph.forEachLink(`${OWL}inverseOf`, (one, other) => {
    imply(one, other, true);
    imply(other, one, true);
  });
  const symmetric = graph.resources.get(`${OWL}SymmetricProperty`);
  graph.forEachLink(TYPE, (property, type) => {
    if (type === symmetric) imply(property, property, true);
  });

  const inferred: [string, Pairs][] = [];
  for (const [predicate, stated] of graph.facts) {
    for (const step of steps.from(predicate)) {
      const inverted = isInverse(step);
      const pairs = new Pairs();
      stated.forEach((subject, object) => {
        if (!inverted) pairs.add(subject, object);
        else if (isResource(object)) pairs.add(object, subject);
      });
      if (pairs.subjects.length > 0) inferred.push([predicateOf(step), pairs]);
    }
  }
  for (const [predicate, pairs] of inferred) {
    const all = graph.pairs(predicate);
    pairs.forEach((subject, object) => all.add(subject, object));
  }
  return inferred.length > 0;
}

/** Gives each resource the superclasses of its types. */
function inferTypes(graph: RdfGraph): boolean {
  const classes = new Implications<Resource>();
  graph.forEachLink(`${RDFS}subClassOf`, (narrow, broad) => {
    if (isInformative(broad)) classes.add(narrow, broad);
  });
  const types = graph.facts.get(TYPE);
  if (!types || classes.isEmpty) return false;
  const stated = types.subjects.length;
  graph.forEachLink(TYPE, (subject, type) => {
    for (const broader of classes.from(type)) types.add(subject, broader);
  });
  return types.subjects.length > stated;
}

/** Adds what the graph's own declarations imply, and says whether there was anything. */
export function inferFacts(graph: RdfGraph): boolean {
  const properties = inferProperties(graph);
  return inferTypes(graph) || properties;
}
