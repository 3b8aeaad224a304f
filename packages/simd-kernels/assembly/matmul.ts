import { CHUNK, product, setRow } from './product';
import { copy, padded } from './vector';

/**
 * Writes a matrix as the panels that `product` reads, with zeros in the padding columns. The steps are in bytes.
 * `height` is the number of rows in a panel, which is more than `inner` when matrices are stacked.
 */
export function pack(
  _scratch: usize,
  target: usize,
  height: usize,
  source: usize,
  innerStep: usize,
  columnStep: usize,
  inner: usize,
  columns: usize,
): void {
  for (let column: usize = 0; column < padded(columns); column += 8) {
    const whole = columnStep == 4 && column + 8 <= columns;
    for (let row: usize = 0; row < inner; row++) {
      const from = source + row * innerStep + column * columnStep;
      const to = target + column * height * 4 + row * 32;
      if (whole) {
        v128.store(to, v128.load(from));
        v128.store(to, v128.load(from, 16), 16);
      } else {
        for (let lane: usize = 0; lane < 8; lane++) {
          store<f32>(to + lane * 4, column + lane < columns ? load<f32>(from + lane * columnStep) : 0);
        }
      }
    }
  }
}

/** A block of C = A·B, for a packed B. The steps are in bytes. */
export function matmul(
  scratch: usize,
  a: usize,
  rowStep: usize,
  innerStep: usize,
  b: usize,
  c: usize,
  cStep: usize,
  rows: usize,
  inner: usize,
  columns: usize,
): void {
  const width = padded(columns);
  const results = scratch + CHUNK * 8;
  const gathered = results + CHUNK * width * 4;
  // A transposed A is gathered first, or each of its elements would cost a cache line.
  const transposed = innerStep != 4;
  for (let first: usize = 0; first < rows; first += CHUNK) {
    const count = min(CHUNK, rows - first);
    const from = a + first * rowStep;
    if (transposed) {
      for (let index: usize = 0; index < inner; index++)
        copy(gathered + index * CHUNK * 4, from + index * innerStep, count);
    }
    for (let row: usize = 0; row < count; row++) {
      setRow(scratch, row, transposed ? gathered + row * 4 : from + row * rowStep, results + row * width * 4);
    }
    product<f32>(scratch, count, transposed ? CHUNK * 4 : 4, inner, b, width, false);
    for (let row: usize = 0; row < count; row++)
      copy(c + (first + row) * cStep, results + row * width * 4, columns);
  }
}
