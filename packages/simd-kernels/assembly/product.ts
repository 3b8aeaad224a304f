// The one matrix product, C (+)= A·B.
//
// The rows of A and of C are given as a table of addresses, so they may lie anywhere. B is packed in panels of
// eight columns, as [panel, inner, 8]. Every tile adds its terms in the order of the inner index, so a row's
// result does not depend on which tile it falls in.
import { addProduct } from './vector';

/** How many rows callers gather at a time: with one panel of B they fit the first-level cache. */
export const CHUNK: usize = 32;

export function setRow(table: usize, row: usize, a: usize, c: usize): void {
  store<usize>(table + row * 8, a);
  store<usize>(table + row * 8, c, 4);
}

function start(c: usize, accumulate: bool): v128 {
  return accumulate ? v128.load(c) : f32x4.splat(0);
}

/** With T as i16, each lane holds two neighbours along the inner index, and the sums are 32-bit integers. */
function addTerm<T>(sum: v128, a: v128, b: v128): v128 {
  return isFloat<T>() ? addProduct(sum, a, b) : i32x4.add(sum, i32x4.dot_i16x8_s(a, b));
}

// prettier-ignore
function tile4x8<T>(table: usize, step: usize, b: usize, end: usize, column: usize, accumulate: bool): void {
  const a0 = load<usize>(table), a1 = load<usize>(table, 8), a2 = load<usize>(table, 16), a3 = load<usize>(table, 24);
  const c0 = load<usize>(table, 4) + column, c1 = load<usize>(table, 12) + column;
  const c2 = load<usize>(table, 20) + column, c3 = load<usize>(table, 28) + column;
  let s00 = start(c0, accumulate), s01 = start(c0 + 16, accumulate), s10 = start(c1, accumulate), s11 = start(c1 + 16, accumulate);
  let s20 = start(c2, accumulate), s21 = start(c2 + 16, accumulate), s30 = start(c3, accumulate), s31 = start(c3 + 16, accumulate);
  for (let at: usize = 0; b < end; b += 32, at += step) {
    const b0 = v128.load(b), b1 = v128.load(b, 16);
    let a = v128.load32_splat(a0 + at);
    s00 = addTerm<T>(s00, a, b0); s01 = addTerm<T>(s01, a, b1);
    a = v128.load32_splat(a1 + at);
    s10 = addTerm<T>(s10, a, b0); s11 = addTerm<T>(s11, a, b1);
    a = v128.load32_splat(a2 + at);
    s20 = addTerm<T>(s20, a, b0); s21 = addTerm<T>(s21, a, b1);
    a = v128.load32_splat(a3 + at);
    s30 = addTerm<T>(s30, a, b0); s31 = addTerm<T>(s31, a, b1);
  }
  v128.store(c0, s00); v128.store(c0, s01, 16); v128.store(c1, s10); v128.store(c1, s11, 16);
  v128.store(c2, s20); v128.store(c2, s21, 16); v128.store(c3, s30); v128.store(c3, s31, 16);
}

// prettier-ignore
function tile2x16<T>(table: usize, step: usize, b: usize, end: usize, column: usize, accumulate: bool): void {
  const a0 = load<usize>(table), a1 = load<usize>(table, 8);
  const c0 = load<usize>(table, 4) + column, c1 = load<usize>(table, 12) + column;
  let s00 = start(c0, accumulate), s01 = start(c0 + 16, accumulate), s02 = start(c0 + 32, accumulate), s03 = start(c0 + 48, accumulate);
  let s10 = start(c1, accumulate), s11 = start(c1 + 16, accumulate), s12 = start(c1 + 32, accumulate), s13 = start(c1 + 48, accumulate);
  for (let at: usize = 0, next = end; b < end; b += 32, next += 32, at += step) {
    const x = v128.load32_splat(a0 + at), y = v128.load32_splat(a1 + at);
    let w = v128.load(b);
    s00 = addTerm<T>(s00, x, w); s10 = addTerm<T>(s10, y, w);
    w = v128.load(b, 16);
    s01 = addTerm<T>(s01, x, w); s11 = addTerm<T>(s11, y, w);
    w = v128.load(next);
    s02 = addTerm<T>(s02, x, w); s12 = addTerm<T>(s12, y, w);
    w = v128.load(next, 16);
    s03 = addTerm<T>(s03, x, w); s13 = addTerm<T>(s13, y, w);
  }
  v128.store(c0, s00); v128.store(c0, s01, 16); v128.store(c0, s02, 32); v128.store(c0, s03, 48);
  v128.store(c1, s10); v128.store(c1, s11, 16); v128.store(c1, s12, 32); v128.store(c1, s13, 48);
}

// prettier-ignore
function tile1x16<T>(table: usize, step: usize, b: usize, end: usize, column: usize, accumulate: bool): void {
  const c = load<usize>(table, 4) + column;
  let s0 = start(c, accumulate), s1 = start(c + 16, accumulate), s2 = start(c + 32, accumulate), s3 = start(c + 48, accumulate);
  for (let a = load<usize>(table), next = end; b < end; b += 32, next += 32, a += step) {
    const x = v128.load32_splat(a);
    s0 = addTerm<T>(s0, x, v128.load(b)); s1 = addTerm<T>(s1, x, v128.load(b, 16));
    s2 = addTerm<T>(s2, x, v128.load(next)); s3 = addTerm<T>(s3, x, v128.load(next, 16));
  }
  v128.store(c, s0); v128.store(c, s1, 16); v128.store(c, s2, 32); v128.store(c, s3, 48);
}

/** `step` is the distance in bytes between the elements of a row of A. `columns` must be padded. */
export function product<T>(
  table: usize,
  rows: usize,
  step: usize,
  inner: usize,
  b: usize,
  columns: usize,
  accumulate: bool,
): void {
  const panel = inner * 32;
  for (let column: usize = 0; column < columns * 4; column += 64, b += 2 * panel) {
    let row: usize = 0;
    for (; row + 4 <= rows; row += 4) {
      tile4x8<T>(table + row * 8, step, b, b + panel, column, accumulate);
      tile4x8<T>(table + row * 8, step, b + panel, b + 2 * panel, column + 32, accumulate);
    }
    if (rows & 2) tile2x16<T>(table + row * 8, step, b, b + panel, column, accumulate);
    if (rows & 1) tile1x16<T>(table + (rows - 1) * 8, step, b, b + panel, column, accumulate);
  }
}

/** Six multiplications and six additions a round, all in registers: the limit that no product can pass. */
// prettier-ignore
export function arithmeticOnly(scratch: usize, rounds: i32): void {
  // Going through memory stops V8 from building the vector again in each round.
  v128.store(scratch, f32x4.splat(1));
  const x = v128.load(scratch);
  let p0 = f32x4.splat(1), p1 = f32x4.splat(2), p2 = f32x4.splat(3), p3 = f32x4.splat(4), p4 = f32x4.splat(5), p5 = f32x4.splat(6);
  let s0 = p0, s1 = p1, s2 = p2, s3 = p3, s4 = p4, s5 = p5;
  for (let round = 0; round < rounds; round++) {
    p0 = f32x4.mul(p0, x); p1 = f32x4.mul(p1, x); p2 = f32x4.mul(p2, x); p3 = f32x4.mul(p3, x); p4 = f32x4.mul(p4, x); p5 = f32x4.mul(p5, x);
    s0 = f32x4.add(s0, x); s1 = f32x4.add(s1, x); s2 = f32x4.add(s2, x); s3 = f32x4.add(s3, x); s4 = f32x4.add(s4, x); s5 = f32x4.add(s5, x);
  }
  v128.store(scratch, addProduct(addProduct(addProduct(addProduct(addProduct(f32x4.mul(p0, s0), p1, s1), p2, s2), p3, s3), p4, s4), p5, s5));
}
