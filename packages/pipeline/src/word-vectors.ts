import { readGlove, trainGlove, Vocabulary, type WordVectors } from '@kbqa/bayesian-bilstm/fused';
import { InputError, words } from '@kbqa/kb-index';
import type { Pupil } from './pupil.js';
import type { Settings } from './settings.js';
import type { TrainOptions } from './train-options.js';

export interface Pretrained extends WordVectors {
  vocabulary: Vocabulary;
}

/** Reads from a GloVe file the vectors of the words in some texts. */
export async function readPretrained(
  lines: NonNullable<TrainOptions['wordVectors']>,
  texts: readonly string[],
): Promise<Pretrained> {
  const vocabulary = Vocabulary.count(texts.map(words), { minCount: 1 });
  try {
    return { vocabulary, ...(await readGlove(lines, vocabulary)) };
  } catch (cause) {
    if (!(cause instanceof Error) || cause instanceof InputError) throw cause;
    throw new InputError(`The word vectors cannot be read. ${cause.message}`, { cause });
  }
}

/** Trains GloVe on the questions. Tokens that only predicates have keep their random start, as in the paper. */
export async function trainVectors(
  vocabulary: Vocabulary,
  texts: readonly (readonly string[])[],
  { dimension, seed }: Settings,
  { onProgress, signal }: TrainOptions,
): Promise<Pretrained> {
  const sequences = texts.map((text) => vocabulary.ids(text));
  onProgress?.({ stage: 'Training word vectors', done: 0 });
  const values = await trainGlove(sequences, { size: vocabulary.size, dimension, seed, signal });
  return { vocabulary, dimension, values, found: new Set(sequences.flat()) };
}

export function startEmbedding(pupil: Pupil, { vocabulary, dimension, values, found }: Pretrained): void {
  for (const id of found) {
    const token = vocabulary.tokens[id];
    if (!pupil.vocabulary.has(token)) continue;
    pupil.embedding.values.set(
      values.subarray(id * dimension, (id + 1) * dimension),
      pupil.vocabulary.id(token) * dimension,
    );
  }
  pupil.embedding.version++;
}
