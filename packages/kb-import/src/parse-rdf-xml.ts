import { InputError } from '@kbqa/kb-index';
import type { Quad } from '@rdfjs/types';
import { countLineEnds } from './file-source.js';
import { OWL, RDF } from './rdf-terms.js';

interface XmlTag {
  uri: string;
  local: string;
  ns: Record<string, string>;
  attributes: Record<string, unknown>;
}

/** The RDF/XML parser makes nonsense of other XML rather than refusing it. */
function checkRoot(root: XmlTag, file: string): void {
  const isOwlXml = root.uri === OWL && root.local === 'Ontology' && !('rdf:about' in root.attributes);
  if (isOwlXml) throw new InputError('This is OWL/XML. Save the ontology as RDF/XML or Turtle.', { file });
  if (!Object.values(root.ns).includes(RDF)) {
    throw new InputError('This XML is not RDF. Convert it to CSV, JSON or RDF.', { file });
  }
}

export async function parseRdfXml(
  pieces: AsyncIterable<string>,
  file: string,
  baseIRI: string,
  onQuad: (quad: Quad) => void,
): Promise<void> {
  const { RdfXmlParser } = await import('rdfxml-streaming-parser');
  let sawRoot = false;
  let depth = 0;
  // The parser never closes its XML reader, so a file that is cut short shows only in the depth.
  class CheckedParser extends RdfXmlParser {
    protected override onTag(tag: never): void {
      if (!sawRoot) checkRoot(tag, file);
      sawRoot = true;
      depth++;
      super.onTag(tag);
    }
    protected override onCloseTag(): void {
      depth--;
      super.onCloseTag();
    }
  }
  const parser = new CheckedParser({ baseIRI, trackPosition: true, validateUri: false });
  let failure: Error | undefined;
  parser.on('data', onQuad).on('error', (error: Error) => (failure ??= error));

  let lastLine = 1;
  for await (const text of pieces) {
    const refusal = await new Promise<Error | null | undefined>((resolve) => parser.write(text, resolve));
    const cause = failure ?? refusal;
    if (cause instanceof InputError) throw cause;
    if (cause) {
      const [, line, fault] = /^(?:(?:Line )?(\d+)(?::| column )\d+: )?(.*)/.exec(cause.message) ?? [];
      throw new InputError(`This is not valid RDF/XML: ${fault}`, {
        file,
        line: Number(line) || undefined,
        cause,
      });
    }
    lastLine += countLineEnds(text);
  }
  if (depth > 0 || !sawRoot) {
    throw new InputError('This is not valid RDF/XML: it ends before its root element does.', {
      file,
      line: lastLine,
    });
  }
  await new Promise((resolve) => parser.on('end', resolve).end());
}
