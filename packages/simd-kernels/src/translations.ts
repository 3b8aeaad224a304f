import type { Kernels } from './kernels.js';
import type { Parameter } from './parameter.js';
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

/** The rows of one task fit the processor's nearest caches. */
const TASK_FLOATS = 16_384;
const CACHE_LINE_FLOATS = 16;

/**
 * Vectors for entities and predicates, which put a triple at the distance ‖subject + predicate − object‖.
 * Triples are lists of row numbers, three for each.
 */
export class Translations {
  /** Rows are padded with zeros to a multiple of 4 columns. */
  readonly entities: Parameter;
  readonly predicates: Parameter;
  private readonly width: number;
  private readonly taskRows: number;

  constructor(
    private readonly kernels: Kernels,
    readonly shape: TranslationShape,
  ) {
    const { entities, predicates, dimension, norm } = shape;
    checkCounts({ entities, predicates });
    checkCounts({ dimension }, 1);
    if (norm !== 1 && norm !== 2) throw new RangeError(`norm must be 1 or 2, but it is ${String(norm)}.`);
    this.width = 4 * Math.ceil(dimension / 4);
    this.taskRows = Math.ceil(TASK_FLOATS / this.width);
    this.entities = kernels.parameter('entities', entities, this.width, { sparse: true });
    this.predicates = kernels.parameter('predicates', predicates, this.width, { sparse: true });
  }

  /** A view of one vector, to read or to write. */
  vector(table: 'entities' | 'predicates', row: number): Float32Array {
    const start = checkRow(table, row, this.shape[table]) * this.width;
    return this[table].values.subarray(start, start + this.shape.dimension);
  }

  distances(triples: Uint32Array): Float32Array {
    return Workspace.during(this.kernels.runtime, (workspace) => {
      const address = this.place(workspace, triples);
      const out = workspace.floats(triples.length / 3);
      const calls = inPieces(out.length, this.taskRows, (first, count): Call => {
        return ['tripleDistances', address + 12 * first, count, ...this.tables(), out.byteOffset + 4 * first];
      });
      workspace.runtime.run(calls, triples.length * this.width);
      return out.slice();
    });
  }

  /** Adds the gradient of Σ weight × distance. `distances` is what the method of that name gave. */
  addGradients(triples: Uint32Array, distances: Float32Array, weights: Float32Array): void {
    const { entities, predicates, width } = this;
    Workspace.during(this.kernels.runtime, (workspace) => {
      const address = this.place(workspace, triples);
      const slopes = workspace.floats(triples.length / 3);
      checkLength('distances', distances, slopes.length, 1);
      checkLength('weights', weights, slopes.length, 1);
      for (let at = 0; at < slopes.length; at++) {
        slopes[at] = distances[at] === 0 ? 0 : weights[at] / (this.shape.norm === 1 ? 1 : distances[at]);
        if (slopes[at] === 0) continue;
        entities.touchedRows?.add(triples[3 * at]).add(triples[3 * at + 2]);
        predicates.touchedRows?.add(triples[3 * at + 1]);
      }
      const job = [address, slopes.length, slopes.byteOffset, ...this.tables()];
      const gradients = [entities.gradient.byteOffset, predicates.gradient.byteOffset];
      const share = CACHE_LINE_FLOATS * Math.ceil(width / CACHE_LINE_FLOATS / this.kernels.threads);
      const calls = inPieces(width, share, (...columns): Call => [
        'tripleGradients',
        ...job,
        ...gradients,
        ...columns,
      ]);
      workspace.runtime.run(calls, 2 * triples.length * width);
    });
  }

  /** Scales the vectors of these entities to a Euclidean length of 1. */
  normalise(entities: ReadonlySet<number>): void {
    Workspace.during(this.kernels.runtime, (workspace) => {
      const rows = workspace.words(entities.size);
      let at = 0;
      for (const row of entities) rows[at++] = checkRow('entities', row, this.shape.entities);
      const calls = inPieces(rows.length, this.taskRows, (first, count): Call => {
        return [
          'normaliseRows',
          rows.byteOffset + 4 * first,
          count,
          this.entities.values.byteOffset,
          this.width,
        ];
      });
      workspace.runtime.run(calls, 2 * rows.length * this.width);
    });
    this.entities.version++;
  }

  /** Gives `read` each point's distances to the first `entities` entities, in a view that lasts for that call. */
  measureFrom<Result>(
    points: readonly Float32Array[],
    entities: number,
    read: (distances: Float32Array, point: number) => Result,
  ): Result[] {
    const { width, shape } = this;
    checkRow('entities', entities - 1, shape.entities);
    return Workspace.during(this.kernels.runtime, (workspace) => {
      const padded = workspace.floats(points.length * width).fill(0);
      points.forEach((point, at) => {
        checkLength('A point', point, 1, shape.dimension);
        padded.set(point, at * width);
      });
      const out = workspace.floats(points.length * entities);
      const calls = inPieces(entities, this.taskRows, (first, count): Call => {
        const rows = [this.entities.values.byteOffset + 4 * width * first, count, width, shape.norm];
        return [
          'pointDistances',
          padded.byteOffset,
          points.length,
          ...rows,
          out.byteOffset + 4 * first,
          entities,
        ];
      });
      workspace.runtime.run(calls, out.length * width);
      return points.map((_, at) => read(out.subarray(at * entities, (at + 1) * entities), at));
    });
  }

  dispose(): void {
    this.kernels.release(this.entities);
    this.kernels.release(this.predicates);
  }

  private tables(): number[] {
    return [this.entities.values.byteOffset, this.predicates.values.byteOffset, this.width, this.shape.norm];
  }

  /** Copies triples into kernel memory, and gives their address. */
  private place(workspace: Workspace, triples: Uint32Array): number {
    const { entities, predicates } = this.shape;
    checkLength('triples', triples, Math.floor(triples.length / 3), 3);
    for (let at = 0; at < triples.length; at += 3) {
      checkRow('entities', triples[at], entities);
      checkRow('predicates', triples[at + 1], predicates);
      checkRow('entities', triples[at + 2], entities);
    }
    const copy = workspace.words(triples.length);
    copy.set(triples);
    return copy.byteOffset;
  }
}
