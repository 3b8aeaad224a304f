import type { Kernels } from './kernels.js';
import { checkCounts, checkLength, checkRow } from './sizes.js';
import { Workspace } from './workspace.js';

/** Vectors with a bias each, whose dot products are fitted to weighted targets by AdaGrad, as in GloVe. */
export class Factorisation {
  private readonly width: number;
  private readonly vectors: Float32Array;
  private readonly squares: Float32Array;

  constructor(
    private readonly kernels: Kernels,
    private readonly rows: number,
    private readonly dimension: number,
  ) {
    checkCounts({ rows, dimension }, 1);
    this.width = 4 * Math.ceil(dimension / 4) + 4;
    this.vectors = kernels.floats(rows * this.width);
    this.squares = kernels.floats(rows * this.width).fill(1);
  }

  /** A view of one vector, to read or to write. */
  vector(row: number): Float32Array {
    return this.vectors.subarray(row * this.width, row * this.width + this.dimension);
  }

  /** Takes a step for each cell in turn, and gives the summed loss. A cell is two rows, a target and a weight. */
  fit(cells: Float32Array, rate: number): number {
    const count = Math.floor(cells.length / 4);
    checkLength('cells', cells, count, 4);
    for (let at = 0; at < cells.length; at += 4) {
      checkRow('The factorisation', cells[at], this.rows);
      checkRow('The factorisation', cells[at + 1], this.rows);
    }
    const { runtime } = this.kernels;
    return Workspace.during(runtime, (workspace) => {
      const address = workspace.inside(cells).byteOffset;
      return runtime.exports.factorise(
        address,
        count,
        this.vectors.byteOffset,
        this.squares.byteOffset,
        this.width,
        rate,
      );
    });
  }

  dispose(): void {
    this.kernels.release(this.vectors);
    this.kernels.release(this.squares);
  }
}
