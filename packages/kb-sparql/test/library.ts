export const EX = 'http://example.org/';

const books = Array.from(
  { length: 130 },
  (_, at) =>
    `:book${at} a :Book ; rdfs:label "Volume ${at}" ; :writtenBy :${['ada', 'Émile_Zola', 'grace'][at % 3]} ; :pages ${100 + at} ; :shelf "Shelf ${at % 4}" .`,
);
const copies = Array.from({ length: 1100 }, (_, at) => `:copy${at}`);

/** Turtle with more rows than a small cap, and with the terms that stores treat differently. */
export const LIBRARY = String.raw`
@prefix : <${EX}> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix foaf: <http://xmlns.com/foaf/0.1/> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .

:writtenBy rdfs:label "author"@en, "Verfasser"@de ; skos:altLabel "writer" ; rdfs:comment "Who wrote it." .
:ada a :Person, :FamousPerson ; rdfs:label "Ada Lovelace"@en, "Ада Лавлейс"@ru ; skos:altLabel "Countess" ;
  :born "1815-12-10"^^xsd:date ; :knows :grace, :ada ; :alive false ; :height 1.65 ;
  :motto "Imagine"@en, "Think"@en, "Imagine more"@en-GB, "Imaginez"@fr, "plain" ; foaf:homepage <http://example.org/~ada/home> ;
  :address [ a :PostalAddress ; :city :london ], [ rdfs:label "Ockham Park" ; :city :surrey ] .
:grace a :Person ; foaf:givenName "Grace" ; foaf:familyName "Hopper" ; :knows :ada, :Émile_Zola ; :alive true ;
  :motto "Wage es"@de, "Osez"@fr, "Allez"@fr ; :code "A-0"^^xsd:string ; :luckyNumber "3.14159265358979"^^xsd:double ;
  :weight "47.6251"^^xsd:float .
:Émile_Zola a :Person ; :born "1840"^^xsd:gYear ; :note "東京 😀", "a \"b\" } . ?s ?p ?o # $& \\u0041 \\\n end" .
:library :holds ${copies.join(', ')} .
${books.join('\n')}
`;
