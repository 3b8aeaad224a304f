import { CHUNK, padded } from './binary.js';
import { inPieces, type Call } from './runtime.js';
import { checkCounts, checkLength, checkRow } from './sizes.js';
import type { Workspace } from './workspace.js';

/** The result is [rows, columns]. `a` is [rows, inner] and `b` is [inner, columns], or the reverse if transposed. */
export interface MatmulShape {
  rows: number;
  inner: number;
  columns: number;
  transposeA?: boolean;
  transposeB?: boolean;
}

export interface DotsShape {
  samples: number;
  size: number;
}

/** A task's share of B is about this many floats, so that it stays in the second-level cache. */
const BLOCK_FLOATS = 65_536;

export function matmul(
  workspace: Workspace,
  a: Float32Array,
  b: Float32Array,
  shape: MatmulShape,
  out?: Float32Array,
): Float32Array {
  const { rows, inner, columns } = shape;
  checkCounts({ rows, inner, columns });
  checkLength('a', a, rows, inner);
  checkLength('b', b, inner, columns);
  if (out) checkLength('out', out, rows, columns);

  const { runtime } = workspace;
  const [aRowStep, aInnerStep] = shape.transposeA ? [4, 4 * rows] : [4 * inner, 4];
  const [bInnerStep, bColumnStep] = shape.transposeB ? [4, 4 * inner] : [4 * columns, 4];
  const left = workspace.inside(a).byteOffset;
  const right = workspace.inside(b).byteOffset;
  const packed = workspace.reserve(inner * padded(columns));
  const overwritesA = out && out.byteOffset < left + a.byteLength && left < out.byteOffset + out.byteLength;
  const result = out && runtime.heap.holds(out) && !overwritesA ? out : workspace.floats(rows * columns);
  const width = padded(Math.min(512, Math.max(64, BLOCK_FLOATS / inner)));

  const packs = inPieces(columns, width, (column, count): Call => {
    return [
      'pack',
      packed + 4 * column * inner,
      inner,
      right + column * bColumnStep,
      bInnerStep,
      bColumnStep,
      inner,
      count,
    ];
  });
  runtime.run(packs, 4 * inner * columns);
  const blocks = inPieces(columns, width, (column, columnCount) =>
    inPieces(rows, 2 * CHUNK, (row, rowCount): Call => {
      const target = result.byteOffset + 4 * (row * columns + column);
      return [
        'matmul',
        left + row * aRowStep,
        aRowStep,
        aInnerStep,
        packed + 4 * column * inner,
        target,
        4 * columns,
        rowCount,
        inner,
        columnCount,
      ];
    }),
  );
  runtime.run(
    blocks.flat(),
    rows * inner * columns,
    4 * CHUNK * (2 + width + (shape.transposeA ? inner : 0)),
  );

  if (!out) return result.slice();
  if (out !== result) out.set(result);
  return out;
}

export function dots(
  workspace: Workspace,
  a: Float32Array,
  b: Float32Array,
  aRows: Int32Array,
  bRows: Int32Array,
  { samples, size }: DotsShape,
): Float32Array {
  checkCounts({ samples, size }, 1);
  if (aRows.length !== bRows.length) {
    throw new RangeError(
      `aRows and bRows must pair up, but they hold ${aRows.length} and ${bRows.length} rows.`,
    );
  }
  const length = samples * size;
  const pairs = workspace.words(2 * aRows.length);
  const place = (name: string, matrix: Float32Array, rows: Int32Array, side: number) => {
    const count = Math.floor(matrix.length / length);
    checkLength(name, matrix, count, length);
    const address = workspace.inside(matrix).byteOffset;
    for (let pair = 0; pair < rows.length; pair++) {
      pairs[2 * pair + side] = address + 4 * length * checkRow(name, rows[pair], count);
    }
  };
  place('a', a, aRows, 0);
  place('b', b, bRows, 1);

  const result = workspace.floats(aRows.length * samples);
  const calls = inPieces(aRows.length, Math.ceil(BLOCK_FLOATS / length), (first, count): Call => {
    return [
      'dots',
      pairs.byteOffset + 8 * first,
      count,
      samples,
      size,
      result.byteOffset + 4 * first * samples,
    ];
  });
  workspace.runtime.run(calls, 2 * aRows.length * length);
  return result.slice();
}
