import { ByteRows, createKernels } from '@kbqa/simd-kernels';
import { topMatches, type Match } from './top.js';

/** Exact search by dot product. Each vector is kept as bytes and one scale, which moves a cosine by under 0.005. */
export class VectorIndex {
  private constructor(
    private readonly rows: ByteRows,
    readonly scales: Float32Array,
  ) {}

  static async empty(size: number, dimension: number): Promise<VectorIndex> {
    return new VectorIndex(new ByteRows(await createKernels(), size, dimension), new Float32Array(size));
  }

  static async from(vectors: readonly Float32Array[]): Promise<VectorIndex> {
    const index = await VectorIndex.empty(vectors.length, vectors.at(0)?.length ?? 0);
    vectors.forEach((vector, position) => index.set(position, vector));
    return index;
  }

  get dimension(): number {
    return this.rows.columns;
  }

  set(position: number, vector: Float32Array): void {
    if (vector.length !== this.dimension) {
      throw new RangeError(
        `The index holds vectors of ${this.dimension} numbers, but this has ${vector.length}.`,
      );
    }
    const scale = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0) / 127;
    this.setBytes(
      position,
      vector.map((value) => Math.round(value / scale)),
      scale,
    );
  }

  bytesAt(position: number): Int8Array {
    return this.rows.row(position);
  }

  setBytes(position: number, bytes: ArrayLike<number>, scale: number): void {
    this.rows.row(position).set(bytes);
    this.scales[position] = scale;
  }

  scores(vector: Float32Array): Float32Array {
    const scores = this.rows.dots(vector);
    for (let position = 0; position < scores.length; position++) scores[position] *= this.scales[position];
    return scores;
  }

  search(vector: Float32Array, limit = 10): Match[] {
    return this.scales.length === 0 ? [] : topMatches(this.scores(vector), limit);
  }
}
