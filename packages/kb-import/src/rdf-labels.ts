import { inBestLanguages, UNWANTED, type LanguageRank } from './languages.js';
import { isLiteral, type Literal, type RdfGraph, type Resource } from './rdf-graph.js';
import { dublinCore, FOAF, RDF, RDFS, schemaOrg, SKOS } from './rdf-terms.js';

const LABELS = [`${SKOS}prefLabel`, `${RDFS}label`, ...schemaOrg('name'), `${FOAF}name`];
/** These name only what has no label, since a title may also be a job or an honorific. */
const TITLES = [...dublinCore('title'), ...schemaOrg('headline')];
const ALIASES = [`${SKOS}altLabel`, `${SKOS}hiddenLabel`, ...schemaOrg('alternateName'), `${FOAF}nick`];
const GIVEN_NAMES = [`${FOAF}givenName`, `${FOAF}firstName`, ...schemaOrg('givenName')];
const FAMILY_NAMES = [`${FOAF}familyName`, `${FOAF}lastName`, `${FOAF}surname`, ...schemaOrg('familyName')];
const COMMENTS = [
  `${RDFS}comment`,
  `${SKOS}definition`,
  ...schemaOrg('description'),
  ...dublinCore('description'),
];

export interface Labels {
  /** The declared names, the main one first. */
  names(resource: Resource): readonly string[];
  /** Other names, which do not replace one taken from the IRI. */
  aliases(resource: Resource): readonly string[];
  comment(resource: Resource): string | undefined;
  /** What `rdf:value` says that a node stands for. */
  value(resource: Resource): string | undefined;
}

const NONE: readonly never[] = [];

export function collectLabels(graph: RdfGraph, rank: LanguageRank): Labels {
  const collect = (predicates: string[]) => {
    const texts = new Map<Resource, Literal[]>();
    for (const predicate of predicates) {
      graph.facts.get(predicate)?.forEach((subject, object) => {
        if (!isLiteral(object) || object.text.trim() === '') return;
        const known = texts.get(subject);
        if (known) known.push(object);
        else texts.set(subject, [object]);
      });
    }
    return (resource: Resource) => inBestLanguages(texts.get(resource) ?? NONE, rank);
  };
  const [labels, titles, aliases, givenNames, familyNames, comments, values] = [
    LABELS,
    TITLES,
    ALIASES,
    GIVEN_NAMES,
    FAMILY_NAMES,
    COMMENTS,
    [`${RDF}value`],
  ].map(collect);
  const plain = (texts: readonly Literal[]) => texts.map(({ text }) => text.trim().replace(/\s+/g, ' '));

  return {
    names(resource) {
      const declared = labels(resource);
      if (declared.length > 0) return plain(declared);
      const [given, family] = [givenNames(resource), familyNames(resource)];
      return given.length > 0 && family.length > 0
        ? [plain([given[0], family[0]]).join(' ')]
        : plain(titles(resource));
    },
    aliases: (resource) =>
      plain([
        ...aliases(resource).filter(({ language }) => rank(language) < UNWANTED),
        ...familyNames(resource),
      ]),
    comment: (resource) => plain(comments(resource)).at(0),
    value: (resource) => plain(values(resource)).at(0),
  };
}
