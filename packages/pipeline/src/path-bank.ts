import { viewWeights, type Weights } from '@kbqa/training';
import type { Network } from './network.js';

/** Enough to keep the kernels busy, and few enough to need little memory. */
const PATHS_AT_ONCE = 256;
const SAMPLED = 'bank/sampled';

/** Every path's vectors, at mean weights and under each weight sample. They do not depend on the question. */
export class PathBank {
  readonly mean: Weights;
  /** [path, sample, size]. It is large and a question reads little of it, so it stays out of the kernels' memory. */
  readonly sampled: Weights;

  constructor(
    private readonly network: Network,
    paths: number,
    readonly samples: number,
    saved?: Uint8Array,
  ) {
    const { size } = network.pathEncoder;
    const means = network.kernels.floats(Math.max(1, paths * size));
    const drawn = saved ? viewWeights(saved, SAMPLED) : new Float32Array(paths * samples * size);
    this.mean = { name: 'bank/mean', rows: paths, columns: size, values: means };
    this.sampled = { name: SAMPLED, rows: paths, columns: samples * size, values: drawn };
  }

  /** Lends `use` the first samples of some paths, as [path, sample, size] in the kernels' memory. */
  withSamples<Result>(
    paths: readonly number[],
    samples: number,
    use: (vectors: Float32Array) => Result,
  ): Result {
    const { kernels, pathEncoder } = this.network;
    const { values, columns } = this.sampled;
    const length = samples * pathEncoder.size;
    const vectors = kernels.floats(paths.length * length);
    paths.forEach((path, at) =>
      vectors.set(values.subarray(path * columns, path * columns + length), at * length),
    );
    try {
      return use(vectors);
    } finally {
      kernels.release(vectors);
    }
  }

  encode(pathIds: readonly number[][]): this {
    const { mean, sampled, samples } = this;
    const { pathEncoder } = this.network;
    for (let first = 0; first < pathIds.length; first += PATHS_AT_ONCE) {
      const some = pathIds.slice(first, first + PATHS_AT_ONCE);
      mean.values.set(pathEncoder.encodeMean(some), first * mean.columns);
      if (samples > 0) sampled.values.set(pathEncoder.encode(some, { samples }), first * sampled.columns);
    }
    return this;
  }

  dispose(): void {
    this.network.kernels.release(this.mean.values);
  }
}
