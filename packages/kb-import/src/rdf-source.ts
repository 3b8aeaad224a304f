import type { Quad, Source, Stream } from '@rdfjs/types';

/** Quads from any RDF/JS library: a source, a store, a data set, a stream or a plain list. */
export interface RdfSource {
  /** For messages. */
  name?: string;
  quads: Source | Stream | Iterable<Quad> | AsyncIterable<Quad>;
}

export async function forEachQuad({ quads }: RdfSource, onQuad: (quad: Quad) => void): Promise<void> {
  if (Symbol.iterator in quads) for (const quad of quads) onQuad(quad);
  else if (Symbol.asyncIterator in quads) for await (const quad of quads) onQuad(quad);
  else if ('match' in quads) await forEachQuad({ quads: quads.match() }, onQuad);
  else {
    await new Promise((resolve, reject: (error: Error) => void) => {
      quads.on('error', reject).on('end', resolve);
      quads.on('data', (quad: Quad) => {
        try {
          onQuad(quad);
        } catch (error) {
          reject(error as Error);
        }
      });
    });
  }
}
