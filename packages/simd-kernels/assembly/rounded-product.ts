// The product in 16-bit integers, of which one instruction multiplies twice as many.
//
// Each row of A and each column of B is scaled to length LENGTH and rounded. So every element fits 16 bits and,
// by the Cauchy–Schwarz inequality, every sum fits 32. B is packed as [panel, pair of rows, 8, 2], and its
// columns' scales are kept beside it.
import { CHUNK, product, setRow } from './product';
import { addProduct, copy, padded, sumLanes, zero } from './vector';

const LENGTH: f32 = 32_760;
const LEAST_LENGTH: f32 = 1e-15;

/** Turns a padded vector into integers in place, and gives the scale that turns them back. */
function round(vector: usize, size: usize): f32 {
  let squares = f32x4.splat(0);
  for (let at = vector; at < vector + size * 4; at += 16)
    squares = addProduct(squares, v128.load(at), v128.load(at));
  const scale = max(sqrt(sumLanes(squares)), LEAST_LENGTH) / LENGTH;
  const factor = f32x4.splat(1 / scale);
  for (let at: usize = 0; at < size * 4; at += 32) {
    const low = i32x4.trunc_sat_f32x4_s(f32x4.nearest(f32x4.mul(v128.load(vector + at), factor)));
    const high = i32x4.trunc_sat_f32x4_s(f32x4.nearest(f32x4.mul(v128.load(vector + at, 16), factor)));
    v128.store(vector + at / 2, i16x8.narrow_i32x4_s(low, high));
  }
  return scale;
}

/** Rounds a matrix that `pack` wrote. The target gets the scales of the columns, and then the panels. */
export function packRounded(
  scratch: usize,
  target: usize,
  packed: usize,
  inner: usize,
  columns: usize,
): void {
  const pairs = (inner + 1) / 2;
  for (let column: usize = 0; column < columns; column++) {
    const panel = column / 8;
    const lane = (column % 8) * 4;
    zero(scratch, padded(inner));
    for (let row: usize = 0; row < inner; row++)
      store<f32>(scratch + row * 4, load<f32>(packed + (panel * inner + row) * 32 + lane));
    store<f32>(target + column * 4, round(scratch, padded(inner)));
    for (let pair: usize = 0; pair < pairs; pair++) {
      store<u32>(target + columns * 4 + (panel * pairs + pair) * 32 + lane, load<u32>(scratch + pair * 4));
    }
  }
}

/** C = A·B + bias, for up to CHUNK rows. It overwrites the table, and `spare` must hold the rows and their scales. */
export function roundedProduct(
  table: usize,
  rows: usize,
  inner: usize,
  b: usize,
  columns: usize,
  bias: usize,
  spare: usize,
): void {
  const size = padded(inner);
  for (let row: usize = 0; row < rows; row++) {
    const rounded = spare + (CHUNK + row * size) * 4;
    if (size > inner) zero(rounded, size);
    copy(rounded, load<usize>(table + row * 8), inner);
    store<f32>(spare + row * 4, round(rounded, size));
    setRow(table, row, rounded, load<usize>(table + row * 8, 4));
  }
  product<i16>(table, rows, 4, (inner + 1) / 2, b + columns * 4, columns, false);
  for (let row: usize = 0; row < rows; row++) {
    const c = load<usize>(table + row * 8, 4);
    const scale = v128.load32_splat(spare + row * 4);
    for (let at: usize = 0; at < columns * 4; at += 16) {
      const sums = f32x4.convert_i32x4_s(v128.load(c + at));
      v128.store(c + at, addProduct(v128.load(bias + at), sums, f32x4.mul(scale, v128.load(b + at))));
    }
  }
}
