import { isBlank, isResource, type RdfGraph, type Resource } from './rdf-graph.js';
import { OWL, RDFS, SKOS, TYPE } from './rdf-terms.js';

const WIKIBASE = 'http://wikiba.se/ontology#';
const DIRECT_CLAIM = /^(.*\/)prop\/direct\/(P\d+)$/;
const PROPERTY_FORM = /\/prop\/([a-z-]+\/)*P\d+$/;
const PROPERTY_ENTITY = /\/entity\/P\d+$/;
const ITEM = /\/entity\/[A-Z]\d+(-[FS]\d+)?$/;
const INNER_NODE = /\/(entity\/statement\/[^/]+|(reference|value)\/[0-9a-f]{32,})$/;
/** Wikibase writes each label three times. */
const REPEATED_LABELS = new Set([`${SKOS}prefLabel`, 'http://schema.org/name']);

export const isDirectClaim = (predicate: string): boolean => DIRECT_CLAIM.test(predicate);

export const isWikibaseEntity = (iri: string): boolean => ITEM.test(iri);

export const holdsWikibase = (graph: RdfGraph): boolean =>
  [...graph.facts.keys()].some((predicate) => isDirectClaim(predicate) || predicate.startsWith(WIKIBASE));

/** The resource that carries a predicate's labels: `wd:P19` for `wdt:P19`, and otherwise the predicate itself. */
export const describerOf = (predicate: string): string => predicate.replace(DIRECT_CLAIM, '$1entity/$2');

/** The unit of each direct claim whose quantities all have the same one. */
export function findUnits(graph: RdfGraph): Map<string, Resource> {
  const unitOfValue = graph.valueBySubject(`${WIKIBASE}quantityUnit`);
  const units = new Map<string, Resource>();
  for (const predicate of [...graph.facts.keys()].filter(isDirectClaim)) {
    const values = graph.facts.get(predicate.replace('/direct/', '/statement/value/'))?.objects ?? [];
    const [unit = null, ...others] = new Set(
      values.filter(isResource).map((value) => unitOfValue.get(value)),
    );
    // Q199, the number one, is the unit of plain counts.
    if (isResource(unit) && others.length === 0 && !unit.id.endsWith('/Q199')) units.set(predicate, unit);
  }
  return units;
}

/** Keeps the items' direct claims, labels and descriptions, and drops the machinery around them. */
export function keepDirectClaims(graph: RdfGraph): void {
  const machinery = new Set<Resource>();
  for (const resource of graph.resources.values()) {
    const { id } = resource;
    if (INNER_NODE.test(id) || PROPERTY_FORM.test(id) || PROPERTY_ENTITY.test(id)) machinery.add(resource);
  }
  graph.forEachLink('http://schema.org/about', (page, topic) => {
    if (isWikibaseEntity(topic.id)) machinery.add(page);
  });
  graph.forEachLink(`${OWL}onProperty`, (restriction, property) => {
    if (machinery.has(property)) machinery.add(restriction);
  });
  const labelled = new Set(graph.facts.get(`${RDFS}label`)?.subjects);

  graph.rewrite((kept, subject, predicate, object) => {
    if (machinery.has(subject) || subject.id.startsWith(WIKIBASE)) return;
    if (isDirectClaim(predicate)) {
      const isSomeValue =
        isResource(object) && (isBlank(object) || object.id.includes('/.well-known/genid/'));
      return kept.add(subject, isSomeValue ? null : object);
    }
    if (predicate.startsWith(WIKIBASE) || PROPERTY_FORM.test(predicate)) return;
    if (REPEATED_LABELS.has(predicate) && labelled.has(subject) && isWikibaseEntity(subject.id)) return;
    if (
      predicate === TYPE &&
      isResource(object) &&
      (machinery.has(object) || object.id.startsWith(WIKIBASE))
    ) {
      return;
    }
    kept.add(subject, object);
  });
}
