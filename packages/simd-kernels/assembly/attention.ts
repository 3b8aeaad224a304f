// One head of attention over one sequence, and its gradient.
//
// A token's row of `query` goes on with its key and its value, `hidden` floats apart. `weights` is [length,
// padded length], and holds the softmax with a minus sign on whatever dropout removed. Scratch memory holds one
// such square, then a packed operand, then what `matmul` needs.
import { exp, keptLanes } from './elementwise';
import { matmul, pack } from './matmul';
import { addProduct, padded, sumLanes } from './vector';

/** square = A·Bᵀ, for two matrices of [length, size]. The steps are in bytes. */
function compare(
  spare: usize,
  length: usize,
  size: usize,
  a: usize,
  aStep: usize,
  b: usize,
  bStep: usize,
  square: usize,
): void {
  const width = padded(length);
  pack(0, spare, size, b, 4, bStep, size, length);
  matmul(spare + width * padded(size) * 4, a, aStep, 4, spare, square, width * 4, length, size, width);
}

/** C = square·B, or its transpose times B, where B and C are [length, size]. */
function mix(
  spare: usize,
  length: usize,
  size: usize,
  square: usize,
  transposed: bool,
  b: usize,
  bStep: usize,
  c: usize,
  cStep: usize,
): void {
  const row = padded(length) * 4;
  const rowStep: usize = transposed ? 4 : row;
  const innerStep: usize = transposed ? row : 4;
  pack(0, spare, length, b, bStep, 4, length, size);
  matmul(spare + row * padded(size), square, rowStep, innerStep, spare, c, cStep, length, length, size);
}

function softmax(row: usize, bytes: usize, mask: usize, scale: v128): void {
  let tops = f32x4.splat(-Infinity);
  for (let at: usize = 0; at < bytes; at += 16) {
    const score = addProduct(v128.load(mask + at), v128.load(row + at), scale);
    v128.store(row + at, score);
    tops = f32x4.pmax(tops, score);
  }
  tops = f32x4.pmax(tops, v128.shuffle<f32>(tops, tops, 2, 3, 0, 1));
  tops = f32x4.pmax(tops, v128.shuffle<f32>(tops, tops, 1, 0, 3, 2));
  let sums = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) {
    const power = inline.always(exp(f32x4.sub(v128.load(row + at), tops)));
    v128.store(row + at, power);
    sums = f32x4.add(sums, power);
  }
  const share = f32x4.splat(1 / sumLanes(sums));
  for (let at: usize = 0; at < bytes; at += 16) v128.store(row + at, f32x4.mul(v128.load(row + at), share));
}

/** Writes the weights as they are after dropout. */
function applyDropout(weights: usize, bytes: usize, rate: f32, target: usize): void {
  const scale = f32x4.splat(1 / (1 - rate));
  const zero = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) {
    v128.store(target + at, f32x4.mul(f32x4.pmax(v128.load(weights + at), zero), scale));
  }
}

/** The rows of `mask`, `maskStep` bytes apart, are added to the scores. They rule out the padding too. */
export function attend(
  scratch: usize,
  length: usize,
  size: usize,
  hidden: usize,
  query: usize,
  weights: usize,
  rate: f32,
  context: usize,
  mask: usize,
  maskStep: usize,
  seed: u32,
): void {
  const part = hidden * 4;
  const row = padded(length) * 4;
  const spare = scratch + length * row;
  const scale = f32x4.splat(1 / sqrt<f32>(f32(size)));
  compare(spare, length, size, query, 3 * part, query + part, 3 * part, weights);
  for (let token: usize = 0; token < length; token++) {
    softmax(weights + token * row, row, mask + token * maskStep, scale);
  }
  if (rate > 0) {
    for (let at: usize = 0; at < length * row; at += 16) {
      const signs = i32x4.shl(v128.not(inline.always(keptLanes(seed, at >> 2, rate))), 31);
      v128.store(weights + at, v128.or(v128.load(weights + at), signs));
    }
    applyDropout(weights, length * row, rate, scratch);
  }
  mix(spare, length, size, rate > 0 ? scratch : weights, false, query + 2 * part, 3 * part, context, part);
}

/** `above` is laid out like the context, and `below` like the query. */
export function attendBackward(
  scratch: usize,
  length: usize,
  size: usize,
  hidden: usize,
  query: usize,
  weights: usize,
  rate: f32,
  above: usize,
  below: usize,
): void {
  const part = hidden * 4;
  const row = padded(length) * 4;
  const spare = scratch + length * row;
  applyDropout(weights, length * row, rate, scratch);
  mix(spare, length, size, scratch, true, above, part, below + 2 * part, 3 * part);
  compare(spare, length, size, above, part, query + 2 * part, 3 * part, scratch);

  const scale = f32x4.splat(1 / (sqrt<f32>(f32(size)) * (1 - rate)));
  for (let start: usize = 0; start < length * row; start += row) {
    let sums = f32x4.splat(0);
    for (let at = start; at < start + row; at += 16) {
      const weight = v128.load(weights + at);
      const gradient = v128.andnot(v128.load(scratch + at), i32x4.shr_s(weight, 31));
      v128.store(scratch + at, gradient);
      sums = addProduct(sums, gradient, weight);
    }
    const expected = f32x4.splat(sumLanes(sums));
    for (let at = start; at < start + row; at += 16) {
      const weight = f32x4.mul(f32x4.abs(v128.load(weights + at)), scale);
      v128.store(scratch + at, f32x4.mul(weight, f32x4.sub(v128.load(scratch + at), expected)));
    }
  }
  mix(spare, length, size, scratch, false, query + part, 3 * part, below, 3 * part);
  mix(spare, length, size, scratch, true, query, 3 * part, below + part, 3 * part);
}
