import type { Weights } from '@kbqa/training';
import type { Network } from './network.js';

/** Enough to keep the kernels busy, and few enough to need little memory. */
const PATHS_AT_ONCE = 256;

/** Every path's vectors, at mean weights and under each weight sample. They do not depend on the question. */
export class PathBank {
  readonly mean: Weights;
  /** [path, sample, size]. */
  readonly sampled: Weights;

  constructor(
    private readonly network: Network,
    paths: number,
    readonly samples: number,
  ) {
    const matrix = (name: string, columns: number): Weights => {
      return { name, rows: paths, columns, values: network.kernels.floats(Math.max(1, paths * columns)) };
    };
    this.mean = matrix('bank/mean', network.pathEncoder.size);
    this.sampled = matrix('bank/sampled', samples * network.pathEncoder.size);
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
    for (const { values } of [this.mean, this.sampled]) this.network.kernels.release(values);
  }
}
