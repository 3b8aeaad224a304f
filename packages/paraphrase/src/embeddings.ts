import type { Question, Span } from '@kbqa/candidate-gen';
import type { SentenceEncoder } from './sentence-encoder.js';

const MOST_REMEMBERED = 10_000;

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

/** The unit vector that points the way of their mean. */
export function centreOf(vectors: readonly Float32Array[]): Float32Array {
  const sum = vectors[0].map((_, at) => vectors.reduce((total, vector) => total + vector[at], 0));
  const length = Math.sqrt(dot(sum, sum)) || 1;
  return sum.map((value) => value / length);
}

/** A question with "it" for its mention, so that the name's own meaning does not drown what is asked. */
export const withoutName = ({ words }: Question, { start, end }: Span): string =>
  words.toSpliced(start, end - start, 'it').join(' ');

/** An encoder's vectors at unit length. Questions share many words and wordings, so they are remembered. */
export class Embeddings {
  private readonly known = new Map<string, Float32Array>();

  constructor(private readonly encoder: SentenceEncoder) {}

  async of(texts: Iterable<string>): Promise<Float32Array[]> {
    const vectors: Float32Array[] = [];
    for (const text of texts) {
      const vector = this.known.get(text) ?? centreOf([await this.encoder.embed(text)]);
      if (this.known.size >= MOST_REMEMBERED) this.known.clear();
      this.known.set(text, vector);
      vectors.push(vector);
    }
    return vectors;
  }
}
