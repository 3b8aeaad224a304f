// Sets the index beside N3.Store and Oxigraph, on the same generated N-Triples file.
// Usage: index-stores.ts [--facts N]
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { quantile } from './command.js';
import { FB2M_SHAPE, writeLines } from './index-data-set.js';
import { Dice, entityId, factsOf, skewedGraph, type SkewedGraph } from './index-graph.js';
import { inChild, inTemporaryFolder, type Figures } from './index-measure.js';

const PROBE_COUNT = 100_000;
/** The two quick stores take turns, since one run of either can be a third off. */
const ROUNDS = 3;

const iri = (id: string): string => `http://example.org/${id}`;

function writeInputs(graph: SkewedGraph, dice: Dice, triplesFile: string, probesFile: string): void {
  writeLines(triplesFile, factsOf(graph), (fact) => `${fact.map((id) => `<${iri(id)}>`).join(' ')} .`);
  const subjects = Array.from({ length: PROBE_COUNT }, () => dice.below(graph.names.length));
  writeLines(probesFile, subjects, (subject) => {
    const { starts, predicates, predicateIds } = graph;
    const row = starts[subject] + dice.below(starts[subject + 1] - starts[subject]);
    return `${iri(entityId(subject))}\t${iri(predicateIds[predicates[row]])}`;
  });
}

const { facts } = parseArgs({ options: { facts: { type: 'string', default: '2000000' } } }).values;
const report = inTemporaryFolder((folder) => {
  const [triples, probes, index] = ['facts.nt', 'probes.tsv', 'index'].map((name) => join(folder, name));
  const dice = new Dice(FB2M_SHAPE.seed);
  writeInputs(skewedGraph(Number(facts), FB2M_SHAPE.predicates, dice), dice, triples, probes);
  const rounds = Array.from({ length: ROUNDS }, () => ({
    import: inChild('importIndex', [triples, index]),
    open: inChild('lookUpIndex', [index, probes]),
    oxigraph: inChild('lookUpOxigraph', [triples, probes]),
  }));
  const median = (task: keyof (typeof rounds)[0]): Figures =>
    Object.fromEntries(
      Object.keys(rounds[0][task]).map((name) => [
        name,
        quantile(
          rounds.map((round) => round[task][name]),
          0.5,
        ),
      ]),
    );
  return {
    kbIndex: { import: median('import'), open: median('open') },
    oxigraph: median('oxigraph'),
    n3: inChild('lookUpN3', [triples, probes], ['--max-old-space-size=12000']),
  };
});
console.log(JSON.stringify(report, null, 2));
