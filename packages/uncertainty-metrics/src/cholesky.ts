/** Solves `matrix · x = vector` for a positive semi-definite matrix, of which it reads and overwrites the lower half. */
export function solveCholesky(matrix: Float64Array, vector: Float64Array): Float64Array {
  const size = vector.length;
  const solution = vector.slice();
  for (let row = 0; row < size; row++) {
    for (let column = 0; column <= row; column++) {
      const original = matrix[row * size + column];
      let rest = original;
      for (let k = 0; k < column; k++) rest -= matrix[row * size + k] * matrix[column * size + k];
      if (column < row) matrix[row * size + column] = rest / matrix[column * size + column];
      // A row that repeats earlier ones gets an infinite pivot, which leaves its unknown at zero.
      else matrix[row * size + row] = rest > 1e-13 * original ? Math.sqrt(rest) : Infinity;
    }
    for (let k = 0; k < row; k++) solution[row] -= matrix[row * size + k] * solution[k];
    solution[row] /= matrix[row * size + row];
  }
  for (let row = size - 1; row >= 0; row--) {
    for (let k = row + 1; k < size; k++) solution[row] -= matrix[k * size + row] * solution[k];
    solution[row] /= matrix[row * size + row];
  }
  return solution;
}
