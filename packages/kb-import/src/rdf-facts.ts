import { labelOf, type Entity } from '@kbqa/kb-index';
import type { FactSink } from './fact-sink.js';
import { rankLanguages, UNWANTED, type LanguageRank } from './languages.js';
import { isLiteral, isResource, type Pairs, type RdfGraph, type Resource } from './rdf-graph.js';
import { inferFacts } from './rdf-inference.js';
import { collectLabels, type Labels } from './rdf-labels.js';
import { unrollLists } from './rdf-lists.js';
import { nameResources } from './rdf-names.js';
import { describerOf, findUnits, holdsWikibase, keepDirectClaims } from './wikibase.js';

/** Where a subject has a value in several languages, the rank of the one to keep. */
function bestRanks(pairs: Pairs, rank: LanguageRank): Map<Resource, number> {
  const best = new Map<Resource, number>();
  pairs.forEach((subject, object) => {
    if (!isLiteral(object) || !object.language) return;
    best.set(subject, Math.min(rank(object.language), best.get(subject) ?? UNWANTED + 1));
  });
  return best;
}

function wordingOf(describer: Resource | undefined, labels: Labels) {
  if (!describer) return {};
  // Vocabularies often repeat the identifier as the label.
  const [label, ...aliases] = [...labels.names(describer), ...labels.aliases(describer)].map((name) =>
    /^\p{Ll}+(\p{Lu}|_)\S*$/u.test(name) ? labelOf(name) : name,
  );
  return {
    ...(label && { label, aliases: [...new Set(aliases)].filter((alias) => alias !== label) }),
    comment: labels.comment(describer),
  };
}

/** Adds the graph's facts, names and predicate wordings, and returns notes on what was done. */
export function addRdfFacts(graph: RdfGraph, languages: readonly string[], sink: FactSink): string[] {
  const notes: string[] = [];
  const rank = rankLanguages(languages);
  const dropPrivate = () => {
    for (const predicate of graph.facts.keys()) if (sink.isPrivate(predicate)) graph.facts.delete(predicate);
  };
  // Before inference, so that nothing follows from a private fact, and after it, so that none is inferred.
  dropPrivate();
  unrollLists(graph);
  if (inferFacts(graph)) {
    notes.push('Added the facts that follow from inverse, symmetric, subproperty and subclass declarations.');
  }
  dropPrivate();
  const labels = collectLabels(graph, rank);
  const units = findUnits(graph);
  if (holdsWikibase(graph)) {
    keepDirectClaims(graph);
    notes.push(
      'Kept the direct claims of Wikidata, and left out statements, qualifiers, references and sitelinks.',
    );
  }
  if (graph.quotedTriples > 0) notes.push(`Left out facts about quoted triples (${graph.quotedTriples}).`);

  const entityOf = (resource: Resource): Entity => (resource.entity ??= sink.entity(resource.id));
  let translations = 0;
  for (const [predicate, pairs] of graph.facts) {
    const best = bestRanks(pairs, rank);
    pairs.forEach((subject, object) => {
      const from = entityOf(subject);
      if (isResource(object)) sink.addFact(from, predicate, entityOf(object));
      else if (object?.language && rank(object.language) !== best.get(subject)) translations++;
      else sink.addFact(from, predicate, object);
    });
    const unit = units.get(predicate);
    sink.describePredicate(predicate, {
      ...wordingOf(graph.resources.get(describerOf(predicate)), labels),
      ...(unit && { unit: labels.names(unit).at(0) }),
    });
  }
  if (translations > 0) {
    notes.push(
      `Preferred the language ${languages.join(', then ')}, and left out ${translations} translations.`,
    );
  }
  nameResources(graph, labels, sink);
  return notes;
}
