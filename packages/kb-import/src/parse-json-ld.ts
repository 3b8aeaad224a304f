import { InputError } from '@kbqa/kb-index';
import type { Quad } from '@rdfjs/types';
import { countLineEnds } from './file-source.js';
import { loadJsonParser } from './parse-json.js';

const SCHEMA_ORG_CONTEXT = /^https?:\/\/schema\.org(\/(docs\/jsonldcontext\.json(ld)?)?)?$/;
const SCHEMA_ORG_VOCABULARY = {
  '@context': { '@vocab': 'http://schema.org/', schema: 'http://schema.org/', id: '@id', type: '@type' },
};

/** Nothing is fetched: schema.org's context is read as a plain vocabulary, and any other remote one is refused. */
export async function parseJsonLd(
  text: string,
  file: string,
  baseIRI: string,
  onQuad: (quad: Quad) => void,
): Promise<void> {
  // The JSON-LD parser names no lines, and accepts a file that is cut short.
  (await loadJsonParser({ strict: true }))(text, file);

  const { JsonLdParser } = await import('jsonld-streaming-parser');
  let refusal: InputError | undefined;
  const load = (url: string) => {
    if (SCHEMA_ORG_CONTEXT.test(url)) return Promise.resolve(structuredClone(SCHEMA_ORG_VOCABULARY));
    const at = text.indexOf(url);
    refusal = new InputError(
      `The context ${url} is not in this file, and import fetches nothing. Put its content in place of its address.`,
      { file, line: at < 0 ? undefined : 1 + countLineEnds(text.slice(0, at)) },
    );
    return Promise.reject(refusal);
  };
  await new Promise((resolve, reject) => {
    new JsonLdParser({ baseIRI, documentLoader: { load } })
      .on('data', onQuad)
      .on('end', resolve)
      .on('error', (cause: Error) =>
        reject(refusal ?? new InputError(`This is not valid JSON-LD: ${cause.message}`, { file, cause })),
      )
      .end(text);
  });
}
