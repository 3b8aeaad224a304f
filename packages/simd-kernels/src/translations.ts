import type { Kernels } from './kernels.js';
import { inPieces, type Call } from './runtime.js';
import { checkCounts, checkLength, checkRow } from './sizes.js';
import { Workspace } from './workspace.js';

/** 1 sums the sizes of a vector's numbers, and 2 is its Euclidean length. */
export type Norm = 1 | 2;

export interface TranslationShape {
  entities: number;
  predicates: number;
  dimension: number;
  norm: Norm;
}

/** The entities of one task stay in the processor's nearest cache while every point passes them. */
const TASK_FLOATS = 4096;

/** Vectors for entities and predicates, which put a fact at the distance ‖subject + predicate − object‖. */
export class Translations {
  /** The dimension, padded to a multiple of 4. */
  readonly width: number;
  private table?: Float32Array;

  constructor(
    readonly kernels: Kernels,
    readonly shape: TranslationShape,
  ) {
    const { entities, predicates, dimension, norm } = shape;
    checkCounts({ entities, predicates });
    checkCounts({ dimension }, 1);
    if (norm !== 1 && norm !== 2) throw new RangeError(`norm must be 1 or 2, but it is ${String(norm)}.`);
    this.width = 4 * Math.ceil(dimension / 4);
    this.table = kernels.floats((entities + predicates) * this.width);
  }

  /** A row of `width` numbers for each entity, then one for each predicate. The padding must stay zero. */
  get values(): Float32Array {
    if (!this.table) throw new Error('These vectors are disposed. Train or load them again.');
    return this.table;
  }

  /** A view of one vector, to read or to write. */
  vector(table: 'entities' | 'predicates', row: number): Float32Array {
    const { shape } = this;
    const start =
      (checkRow(table, row, shape[table]) + (table === 'entities' ? 0 : shape.entities)) * this.width;
    return this.values.subarray(start, start + shape.dimension);
  }

  /** Gives `read` each point's distances to a run of entities, in a view that lasts for that call. */
  measureFrom<Result>(
    points: readonly Float32Array[],
    { first = 0, count }: { first?: number; count: number },
    read: (distances: Float32Array, point: number) => Result,
  ): Result[] {
    const { width, shape } = this;
    checkCounts({ first, count });
    if (count > 0) checkRow('entities', first + count - 1, shape.entities);
    return Workspace.during(this.kernels.runtime, (workspace) => {
      const padded = workspace.floats(points.length * width).fill(0);
      points.forEach((point, at) => {
        checkLength('A point', point, 1, shape.dimension);
        padded.set(point, at * width);
      });
      const out = workspace.floats(points.length * count);
      const calls = inPieces(count, Math.ceil(TASK_FLOATS / width), (start, size): Call => {
        const rows = [this.values.byteOffset + 4 * width * (first + start), size, width, shape.norm];
        return [
          'pointDistances',
          padded.byteOffset,
          points.length,
          ...rows,
          out.byteOffset + 4 * start,
          count,
        ];
      });
      workspace.runtime.run(calls, out.length * width);
      return points.map((_, at) => read(out.subarray(at * count, (at + 1) * count), at));
    });
  }

  dispose(): void {
    if (this.table) this.kernels.release(this.table);
    this.table = undefined;
  }
}
