import type { FactSink } from './fact-sink.js';
import { isBlank, isResource, type RdfGraph, type Resource } from './rdf-graph.js';
import type { Labels } from './rdf-labels.js';
import { FOAF, OWL, RDFS, schemaOrg, SKOS, TYPE } from './rdf-terms.js';
import { isDirectClaim, isWikibaseEntity } from './wikibase.js';

/** Predicates whose objects are web pages, pictures and mailboxes. */
const ADDRESS_PREDICATES = [
  ...['homepage', 'page', 'isPrimaryTopicOf', 'depiction', 'img', 'thumbnail', 'weblog'].map(
    (term) => FOAF + term,
  ),
  ...schemaOrg('url', 'image', 'logo'),
  'http://www.w3.org/ns/prov#wasDerivedFrom',
  'http://dbpedia.org/ontology/thumbnail',
  'http://dbpedia.org/ontology/wikiPageExternalLink',
];
/** Predicates that point at the same thing elsewhere. That copy must not compete for the name. */
const COPY_PREDICATES = [
  `${OWL}sameAs`,
  `${OWL}equivalentClass`,
  `${OWL}equivalentProperty`,
  `${RDFS}seeAlso`,
  `${SKOS}exactMatch`,
  `${SKOS}closeMatch`,
  ...schemaOrg('sameAs'),
];
const WEB_ADDRESS = /^(mailto|tel):|^https?:\/\/[^/]*\/?$|\?.*=|\.(html?|php|aspx?|pdf|jpe?g|png|gif|svg)$/i;
const CAMEL_CASE_BREAK = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/gu;

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** `http://dbpedia.org/resource/Big_Star` gives "Big Star". */
function nameFromIri(iri: string): string {
  // DBpedia and Wikipedia leave slashes in their names, as in "AC/DC".
  const local =
    /^https?:\/\/[^/]*pedia\.org\/(?:resource|wiki)\/(.+)/.exec(iri)?.[1] ??
    (iri.includes('/') ? iri.split(/[/#]/) : iri.split(/[:#]/)).findLast(
      (part) => !/^(|this|me|id)$/.test(part),
    );
  const name = local?.includes('%') ? decoded(local) : local;
  return name?.replaceAll('_', ' ').trim() || iri;
}

/** Resources that are addresses rather than things, unless they have a label. */
function findAddresses(graph: RdfGraph): Set<Resource> {
  const addresses = new Set<Resource>();
  for (const predicate of COPY_PREDICATES) graph.forEachLink(predicate, (_, copy) => addresses.add(copy));
  if (addresses.size > 0) {
    for (const [predicate, { subjects }] of graph.facts) {
      if (!COPY_PREDICATES.includes(predicate)) subjects.forEach((described) => addresses.delete(described));
    }
  }
  for (const predicate of ADDRESS_PREDICATES) graph.forEachLink(predicate, (_, page) => addresses.add(page));
  graph.forEachLink(`${FOAF}primaryTopic`, (page) => addresses.add(page));
  for (const predicate of [...graph.facts.keys()].filter(isDirectClaim)) {
    graph.forEachLink(predicate, (_, object) => isWikibaseEntity(object.id) || addresses.add(object));
  }
  return addresses;
}

/** Names the resources in use by their labels, or else by their IRIs. */
export function nameResources(graph: RdfGraph, labels: Labels, sink: FactSink): void {
  const addresses = findAddresses(graph);
  const classes = new Set(graph.facts.get(TYPE)?.objects);
  graph.forEachLink(`${RDFS}subClassOf`, (narrow, broad) => classes.add(narrow).add(broad));
  let types: ReturnType<RdfGraph['valueBySubject']> | undefined;
  const describeBlank = (blank: Resource) => {
    const type = (types ??= graph.valueBySubject(TYPE)).get(blank) ?? null;
    return `(unnamed${isResource(type) && !isBlank(type) ? ` ${nameFromIri(type.id)}` : ''})`;
  };

  for (const resource of graph.resources.values()) {
    if (resource.entity === undefined) continue;
    const { id } = resource;
    const declared = labels.names(resource);
    const isAddress = !classes.has(resource) && (addresses.has(resource) || WEB_ADDRESS.test(id));
    if (declared.length === 0 && (isBlank(resource) || isAddress)) {
      const shown = isBlank(resource) ? (labels.value(resource) ?? describeBlank(resource)) : id;
      sink.addName(id, shown, { searchable: false });
      continue;
    }
    const main = declared[0] ?? nameFromIri(id);
    const isIdentifier = !main.includes(' ') && (declared.length === 0 || id.endsWith(main));
    const spaced = isIdentifier ? main.replace(CAMEL_CASE_BREAK, ' ') : main;
    const unqualified = main.endsWith(')') ? main.replace(/ \([^()]*\)$/, '') : main;
    // "MusicalArtist" reads better apart, but "McCartney" does not.
    const first = classes.has(resource) ? spaced : main;
    // A predicate's words in a question ask for a fact; they do not name its subject.
    const searchable = !graph.facts.has(id);
    for (const name of new Set([
      first,
      main,
      ...declared,
      ...labels.aliases(resource),
      spaced,
      unqualified,
    ])) {
      sink.addName(id, name, { searchable });
    }
  }
}
