import type { Kernels } from '@kbqa/simd-kernels';

export interface ScoreMatrix {
  /** [context, path]. */
  scores: Float32Array;
  columns: number;
  /** The gradients of both sets of vectors, given that of the scores. */
  backward(gradient: Float32Array): { contexts: Float32Array; paths: Float32Array };
}

/** Equation 9: the dot product of every context's vector with every path's. */
export function scoreMatrix(
  kernels: Kernels,
  contexts: Float32Array,
  paths: Float32Array,
  size: number,
): ScoreMatrix {
  const rows = contexts.length / size;
  const columns = paths.length / size;
  return {
    columns,
    scores: kernels.matmul(contexts, paths, { rows, inner: size, columns, transposeB: true }),
    backward: (gradient) => ({
      contexts: kernels.matmul(gradient, paths, { rows, inner: columns, columns: size }),
      paths: kernels.matmul(gradient, contexts, {
        rows: columns,
        inner: rows,
        columns: size,
        transposeA: true,
      }),
    }),
  };
}
