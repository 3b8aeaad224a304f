import { padded } from './binary.js';
import type { Kernels } from './kernels.js';
import { inPieces, type Call } from './runtime.js';
import { checkCounts, checkLength, checkRow } from './sizes.js';
import { Workspace } from './workspace.js';

/** A vector is scaled to this length before it is rounded, which rules out overflow. */
const VECTOR_LENGTH = 32_000;
const ROWS_A_TASK = 4096;

/** A matrix of signed bytes in kernel memory. It is a quarter of the size of floats, and that much quicker to scan. */
export class ByteRows {
  private readonly bytes: Int8Array;
  private readonly width: number;

  constructor(
    private readonly kernels: Kernels,
    readonly rows: number,
    readonly columns: number,
  ) {
    checkCounts({ rows, columns });
    this.width = padded(columns);
    const { buffer, byteOffset, byteLength } = kernels.floats((rows * this.width) / 4);
    this.bytes = new Int8Array(buffer, byteOffset, byteLength);
  }

  /** A view, to read or to write. */
  row(row: number): Int8Array {
    const start = checkRow('The matrix', row, this.rows) * this.width;
    return this.bytes.subarray(start, start + this.columns);
  }

  /** The dot product of each row with a vector. */
  dots(vector: Float32Array): Float32Array {
    checkLength('The vector', vector, 1, this.columns);
    const { rows, width, bytes } = this;
    const scale = VECTOR_LENGTH / (Math.hypot(...vector) || 1);
    return Workspace.during(this.kernels.runtime, (workspace) => {
      const { buffer, byteOffset } = workspace.floats(width / 2);
      new Int16Array(buffer, byteOffset, width).fill(0).set(vector.map((value) => Math.round(value * scale)));
      const out = workspace.floats(rows);
      const calls = inPieces(rows, ROWS_A_TASK, (first, count): Call => {
        return [
          'byteDots',
          bytes.byteOffset + first * width,
          count,
          width,
          byteOffset,
          out.byteOffset + 4 * first,
        ];
      });
      workspace.runtime.run(calls, rows * width);
      const dots = out.slice();
      for (let row = 0; row < rows; row++) dots[row] /= scale;
      return dots;
    });
  }
}
