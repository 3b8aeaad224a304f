export const RDF = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#';
export const RDFS = 'http://www.w3.org/2000/01/rdf-schema#';
export const OWL = 'http://www.w3.org/2002/07/owl#';
export const SKOS = 'http://www.w3.org/2004/02/skos/core#';
export const FOAF = 'http://xmlns.com/foaf/0.1/';
export const TYPE = `${RDF}type`;

/** schema.org's terms are in use under both schemes. */
export const schemaOrg = (...terms: string[]): string[] =>
  terms.flatMap((term) => [`http://schema.org/${term}`, `https://schema.org/${term}`]);

export const dublinCore = (term: string): string[] => [
  `http://purl.org/dc/terms/${term}`,
  `http://purl.org/dc/elements/1.1/${term}`,
];
