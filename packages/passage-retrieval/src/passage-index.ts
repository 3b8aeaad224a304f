import { Bm25 } from './bm25.js';
import type { Encoder, Listeners } from './models.js';
import { splitPassages, withTitle, type Section } from './passages.js';
import { VectorIndex } from './vector-index.js';

/** Where each passage lies: its section's position, and its offsets into that section's text. */
interface Places {
  owners: Uint32Array;
  starts: Uint32Array;
  ends: Uint32Array;
}

/** All that is worked out before the first question. */
export interface PassageIndex<S extends Section = Section> {
  sections: readonly S[];
  places: Places;
  byPassage: Bm25;
  bySection: Bm25;
  /** Only where several documents are each made of sections. `owners` has each section's document. */
  documents?: { words: Bm25; owners: Uint32Array };
  dense?: { fingerprint: string; vectors: VectorIndex };
}

type Located = Pick<PassageIndex, 'sections' | 'places'>;

/** Embedding a block at a time bounds the memory for floats. */
const BLOCK = 64;

export const passageAt = ({ sections, places }: Located, position: number): string =>
  sections[places.owners[position]].text.slice(places.starts[position], places.ends[position]);

export const titledPassageAt = (index: Located, position: number): string =>
  withTitle(index.sections[index.places.owners[position]], passageAt(index, position));

const titledPassages = (index: Located): string[] =>
  Array.from(index.places.owners, (_, position) => titledPassageAt(index, position));

export function indexWords<S extends Section>(sections: readonly S[]): PassageIndex<S> {
  const found = sections.flatMap(({ text }, owner) => {
    let end = 0;
    const passages = splitPassages(text);
    // A section with no text can still be found by its title.
    return (passages.length > 0 ? passages : ['']).map((passage) => {
      const start = text.indexOf(passage, end);
      end = start + passage.length;
      return { owner, start, end };
    });
  });
  const places = {
    owners: Uint32Array.from(found, ({ owner }) => owner),
    starts: Uint32Array.from(found, ({ start }) => start),
    ends: Uint32Array.from(found, ({ end }) => end),
  };
  return {
    sections,
    places,
    byPassage: Bm25.from(titledPassages({ sections, places })),
    bySection: Bm25.from(sections.map((section) => withTitle(section, section.text))),
    documents: indexDocuments(sections),
  };
}

function indexDocuments(sections: readonly Section[]): PassageIndex['documents'] {
  const names = [...new Set(sections.map(({ document = '' }) => document))];
  if (names.length === 1 || 2 * names.length > sections.length) return undefined;
  const numbers = new Map(names.map((name, number) => [name, number]));
  const owners = Uint32Array.from(sections, ({ document = '' }) => numbers.get(document)!);
  sections.forEach(
    ({ title = '', text }, at) => (names[owners[at]] += `\n${title.split(' > ').at(-1)}\n${text}`),
  );
  return { words: Bm25.from(names), owners };
}

/** Embeds each distinct passage once, unless an earlier index of the same encoder has it. */
export async function embedPassages(
  index: PassageIndex,
  encoder: Encoder,
  { previous, onProgress, signal }: Listeners & { previous?: PassageIndex },
): Promise<{ vectors: VectorIndex; embedded: number }> {
  const vectors = await VectorIndex.empty(index.places.owners.length, encoder.dimension);
  const wanted = new Map<string, number[]>();
  titledPassages(index).forEach((text, position) => {
    if (!wanted.get(text)?.push(position)) wanted.set(text, [position]);
  });

  if (previous?.dense?.fingerprint === encoder.fingerprint) {
    const earlier = previous.dense.vectors;
    titledPassages(previous).forEach((text, from) => {
      for (const to of wanted.get(text) ?? [])
        vectors.setBytes(to, earlier.bytesAt(from), earlier.scales[from]);
      wanted.delete(text);
    });
  }

  const texts = [...wanted.keys()];
  for (let first = 0; first < texts.length; first += BLOCK) {
    signal?.throwIfAborted();
    const block = texts.slice(first, first + BLOCK);
    (await encoder.embed(block, 'passage', { signal })).forEach((vector, at) => {
      for (const position of wanted.get(block[at])!) vectors.set(position, vector);
    });
    onProgress?.({ stage: 'Embedding passages', done: first + block.length, total: texts.length });
  }
  return { vectors, embedded: texts.length };
}
