import type { Vocabulary } from './vocabulary.js';

export interface WordVectors {
  dimension: number;
  /** As [token, dimension], with zeros for the tokens that the file lacks. */
  values: Float32Array;
  /** The ids of the tokens that the file has. */
  found: Set<number>;
}

/** The first line of a word2vec or fastText file: how many words, and their dimension. */
const HEADER = /^\d+\s+\d+$/;

/**
 * Reads the vocabulary's vectors from the lines of a GloVe text file, each a word and its numbers.
 * A token that the file has only with capitals takes the first such vector.
 */
export async function readGlove(
  lines: Iterable<string> | AsyncIterable<string>,
  vocabulary: Vocabulary,
): Promise<WordVectors> {
  let vectors: WordVectors | undefined;
  const exact = new Set<number>();
  let lineNumber = 0;
  for await (const line of lines) {
    lineNumber++;
    const text = line.replace(/^\uFEFF/, '').trimEnd();
    if (text === '' || (lineNumber === 1 && HEADER.test(text))) continue;
    const fields = text.split(/[ \t]+/);
    const dimension = vectors?.dimension ?? fields.length - 1;
    if (dimension === 0)
      throw new Error(`Line ${lineNumber} must be a word and its numbers, with spaces between them.`);
    vectors ??= { dimension, values: new Float32Array(vocabulary.size * dimension), found: new Set() };

    // A few words of the published files hold spaces, so the numbers are counted from the end.
    const wordFields = fields.length - dimension;
    if (wordFields < 1 || (wordFields > 1 && Number.isFinite(Number(fields[wordFields - 1])))) {
      throw new Error(
        `Line ${lineNumber} has ${fields.length - 1} numbers, but the lines before it have ${dimension}.`,
      );
    }
    const word = fields.slice(0, wordFields).join(' ');
    const token = vocabulary.has(word) ? word : word.toLowerCase();
    const id = vocabulary.id(token);
    const wanted = vocabulary.has(token) && !(token === word ? exact : vectors.found).has(id);
    // The first line is always read, so that a file of another kind is refused.
    if (!wanted && lineNumber > 1) continue;
    const vector = fields.slice(wordFields).map((field) => numberOf(field, lineNumber));
    if (!wanted) continue;
    vectors.values.set(vector, id * dimension);
    vectors.found.add(id);
    if (token === word) exact.add(id);
  }
  if (!vectors) throw new Error('The file holds no word vectors.');
  return vectors;
}

function numberOf(field: string, lineNumber: number): number {
  const value = Math.fround(Number(field));
  if (!Number.isFinite(value))
    throw new Error(`Line ${lineNumber} has "${field.slice(0, 40)}" where a number should be.`);
  return value;
}
