import { sumLanes } from './vector';

/** The dot product of each row of signed bytes with one vector of 16-bit integers. `size` is a multiple of 16. */
export function byteDots(
  _scratch: usize,
  rows: usize,
  count: usize,
  size: usize,
  vector: usize,
  out: usize,
): void {
  for (let row = rows; row < rows + count * size; row += size, out += 4) {
    let even = i32x4.splat(0);
    let odd = even;
    for (let at: usize = 0; at < size; at += 16) {
      even = i32x4.add(even, i32x4.dot_i16x8_s(v128.load8x8_s(row + at), v128.load(vector + 2 * at)));
      odd = i32x4.add(odd, i32x4.dot_i16x8_s(v128.load8x8_s(row + at, 8), v128.load(vector + 2 * at, 16)));
    }
    store<f32>(out, sumLanes(f32x4.add(f32x4.convert_i32x4_s(even), f32x4.convert_i32x4_s(odd))));
  }
}
