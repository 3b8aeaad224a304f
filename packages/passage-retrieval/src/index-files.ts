import { InputError } from '@kbqa/kb-index';
import { Bm25 } from './bm25.js';
import type { PassageIndex } from './passage-index.js';
import type { Section } from './passages.js';
import { VectorIndex } from './vector-index.js';

export type IndexFiles = Record<string, Uint8Array>;

interface Header<S> {
  version: number;
  sections: readonly S[];
  /** Of the passages, the sections and, if they are indexed, the documents. */
  terms: string[][];
  /** Of the arrays in `passages.bin`, which all hold numbers of four bytes. */
  lengths: number[];
  dense?: { fingerprint: string; dimension: number };
}

/** The stored terms are stems, so a change to `termsOf` needs a new version that indexes the words again. */
const VERSION = 1;

export function packIndex({
  sections,
  places,
  byPassage,
  bySection,
  documents,
  dense,
}: PassageIndex): IndexFiles {
  const arrays = [places.owners, places.starts, places.ends];
  const levels = documents ? [byPassage, bySection, documents.words] : [byPassage, bySection];
  for (const { postings } of levels) {
    arrays.push(postings.starts, postings.texts, postings.counts, postings.lengths);
  }
  if (documents) arrays.push(documents.owners);
  if (dense) arrays.push(new Uint32Array(dense.vectors.scales.buffer));
  const header: Header<Section> = {
    version: VERSION,
    sections,
    terms: levels.map(({ postings }) => postings.terms),
    lengths: arrays.map(({ length }) => length),
    dense: dense && { fingerprint: dense.fingerprint, dimension: dense.vectors.dimension },
  };
  const numbers = new Uint32Array(header.lengths.reduce((sum, length) => sum + length));
  arrays.reduce((start, array) => (numbers.set(array, start), start + array.length), 0);
  const files: IndexFiles = {
    'passages.json': new TextEncoder().encode(JSON.stringify(header)),
    'passages.bin': new Uint8Array(numbers.buffer),
  };
  if (dense) {
    const { vectors } = dense;
    const bytes = new Uint8Array(vectors.scales.length * vectors.dimension);
    vectors.scales.forEach((_, position) =>
      bytes.set(vectors.bytesAt(position), position * vectors.dimension),
    );
    files['vectors.bin'] = bytes;
  }
  return files;
}

export async function unpackIndex<S extends Section>(files: IndexFiles): Promise<PassageIndex<S>> {
  if (!files['passages.json']) throw new InputError('These files hold no index of passages.');
  const header = JSON.parse(new TextDecoder().decode(files['passages.json'])) as Header<S>;
  if (header.version !== VERSION) {
    throw new InputError(
      `This index has format ${header.version}, and this version reads ${VERSION}. Upgrade.`,
    );
  }
  // The copy is aligned, as the bytes may not be.
  const numbers = new Uint32Array(new Uint8Array(files['passages.bin']).buffer);
  let [array, start] = [0, 0];
  const next = () => numbers.subarray(start, (start += header.lengths[array++]));

  const places = { owners: next(), starts: next(), ends: next() };
  const [byPassage, bySection, words] = header.terms.map(
    (terms) => new Bm25({ terms, starts: next(), texts: next(), counts: next(), lengths: next() }),
  );
  const documents = words && { words, owners: next() };
  const index: PassageIndex<S> = { sections: header.sections, places, byPassage, bySection, documents };
  if (!header.dense) return index;

  const { fingerprint, dimension } = header.dense;
  const vectors = await VectorIndex.empty(places.owners.length, dimension);
  new Float32Array(next().slice().buffer).forEach((scale, position) => {
    vectors.setBytes(
      position,
      files['vectors.bin'].subarray(position * dimension, (position + 1) * dimension),
      scale,
    );
  });
  return { ...index, dense: { fingerprint, vectors } };
}
