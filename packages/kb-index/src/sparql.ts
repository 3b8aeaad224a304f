import { isInverse, MAIN_NAME, OTHER_NAME, predicateOf, type Path } from './path.js';
import { writeTerm, type Term } from './rdf-term.js';

/**
 * The graph pattern that leads from `subject` to `?value`. The subject is SPARQL already: a written term,
 * or a variable that a store binds to a batch of them.
 */
export function pathPattern(subject: string, path: Path, base?: string): string {
  if (path.length === 0)
    return `${subject} ?predicate ?value . FILTER(?predicate != <${MAIN_NAME}> && ?predicate != <${OTHER_NAME}>)`;
  const nodes = [subject, ...path.slice(1).map((_, at) => `?via${at + 1}`), '?value'];
  const triples = path.map((step, at) => {
    const [from, to] = isInverse(step) ? [nodes[at + 1], nodes[at]] : [nodes[at], nodes[at + 1]];
    return `${from} ${writeTerm({ id: predicateOf(step) }, base)} ${to} .`;
  });
  const filters =
    path.length > 1 ? nodes.slice(1).map((node) => `FILTER(!sameTerm(${node}, ${subject}))`) : [];
  return [...triples, ...filters].join(' ');
}

/** The query for a path's values, their count, or whether `object` is among them. */
export function writeSparql(
  { subject, path }: { subject: Term; path: Path },
  form: 'values' | 'count' | { object: Term } = 'values',
  base?: string,
): string {
  const pattern = pathPattern(writeTerm(subject, base), path, base);
  if (form === 'values') return `SELECT DISTINCT ?value WHERE { ${pattern} }`;
  if (form === 'count') return `SELECT (COUNT(DISTINCT ?value) AS ?count) WHERE { ${pattern} }`;
  return `ASK { ${pattern} FILTER(sameTerm(?value, ${writeTerm(form.object, base)})) }`;
}
