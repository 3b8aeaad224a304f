/** What a search finds: a section of a manual, an article, an abstract. */
export interface Section {
  id: string;
  /** Its headings, from the outermost, joined by " > ". It is read with each of its passages. */
  title?: string;
  text: string;
  /** Where it is from. Its name and its other sections count in the search, and a cross-reference prefers a section of the same document. */
  document?: string;
  /** Parts of its text that link to another section, each with that section's id. */
  links?: { text: string; to: string }[];
}

/** About 130 tokens. A longer passage blurs its vector, and slows the reranker. */
const PASSAGE_CHARACTERS = 600;
/** Segmenting takes time in proportion to the square of a text's length, so it gets pieces. */
const LONGEST_SEGMENTED = 5000;

/** The segmenter ends a sentence at any full stop before a capital, even an initial's or a step number's. */
const ABBREVIATION = /(?:\p{Lu}\p{Ll}+ \p{Lu}|\b(?:e\.g|i\.e|cf|vs|approx|Figs?|No|Mrs?|Ms|Dr|St)|^\d+)\. $/u;
const segmenter = new Intl.Segmenter('en', { granularity: 'sentence' });

/** Pieces of at most `length` characters, cut after a space where there is one. */
const piecesOf = (text: string, length: number): string[] =>
  text.length <= length
    ? [text]
    : text.match(new RegExp(String.raw`[^]{1,${length}}$|[^]{1,${length - 1}}\s|[^]{1,${length}}`, 'gu'))!;

/** The sentences of a text, each with the space that follows it. */
export function sentencesOf(text: string): string[] {
  const sentences: string[] = [];
  for (const piece of piecesOf(text, LONGEST_SEGMENTED)) {
    let isOpen = false;
    for (const { segment } of segmenter.segment(piece)) {
      sentences.push(isOpen ? sentences.pop()! + segment : segment);
      isOpen = ABBREVIATION.test(segment);
    }
  }
  return sentences;
}

/** Cuts a text into passages of about equal length: between lines if it can, or else between sentences. */
export function splitPassages(text: string, most = PASSAGE_CHARACTERS): string[] {
  const pieces = text
    .split(/(?<=\n)/)
    .flatMap((line) => (line.length <= most ? line : sentencesOf(line)))
    .flatMap((piece) => piecesOf(piece, most));
  const even = text.length / Math.ceil(text.length / most);
  const passages = [''];
  for (const piece of pieces) {
    const { length } = passages.at(-1)!;
    if (length > 0 && (length >= even || length + piece.length > most)) passages.push(piece);
    else passages[passages.length - 1] += piece;
  }
  return passages.map((passage) => passage.trim()).filter(Boolean);
}

/** A passage as encoders and rerankers read it. */
export const withTitle = ({ title }: Pick<Section, 'title'>, passage: string): string =>
  title ? `${title}: ${passage}` : passage;
