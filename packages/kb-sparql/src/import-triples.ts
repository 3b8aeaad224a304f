import type { KbIndex, Term } from '@kbqa/kb-index';
import type { Quad } from '@rdfjs/types';
import { isBlank, isLiteral } from './results.js';

export type Triple = readonly [subject: Term, predicate: string, object: Term];

/** Has kb-import read triples, so that it names things just as it does for a file. */
export async function importTriples(
  triples: Iterable<Triple> | AsyncIterable<Triple>,
  options: { languages: readonly string[]; signal?: AbortSignal },
): Promise<KbIndex> {
  // Most answers need neither.
  const [{ importSources }, { DataFactory }] = await Promise.all([
    import('@kbqa/kb-import'),
    import('rdf-data-factory'),
  ]);
  const rdf = new DataFactory();
  const node = (term: Term) => (isBlank(term) ? rdf.blankNode(term.id) : rdf.namedNode(term.id));
  const literal = ({ id, language, datatype }: Term) =>
    rdf.literal(id, language ?? (datatype ? rdf.namedNode(datatype) : undefined));

  async function* quads(): AsyncGenerator<Quad> {
    for await (const [subject, predicate, object] of triples) {
      yield rdf.quad(
        node(subject),
        rdf.namedNode(predicate),
        isLiteral(object) ? literal(object) : node(object),
      );
    }
  }
  const { index } = await importSources([{ name: 'The SPARQL endpoint', quads: quads() }], options);
  return index;
}
