// Functions of one number at a time. Every size is a multiple of 4.
import { addProduct, polynomial } from './vector';

/** The least exponent, log2(e), the number whose addition rounds to a biased exponent, and -ln 2 in two parts. */
const REDUCTION = memory.data<f32>([-40, 1.44269504, 12583039, -0.693359375, 2.1219444e-4]);
const TAYLOR = memory.data<f32>([1.3888889e-3, 8.3333333e-3, 4.1666667e-2, 0.16666667, 0.5]);
/** The normal distribution's tail, from formula 26.2.17 of Abramowitz and Stegun, which is within 7.5e-8. */
const TAIL = memory.data<f32>([1.330274429, -1.821255978, 1.781477937, -0.356563782, 0.31938153]);
/** That formula's p, 1, -1/2 and 1/√(2π). */
const NORMAL = memory.data<f32>([0.2316419, 1, -0.5, 0.39894228]);

/** For x of at most 0. It gives 0 below -40, which keeps denormals out of later products. */
export function exp(input: v128): v128 {
  const least = v128.load32_splat(REDUCTION);
  const x = f32x4.pmax(input, least);
  const rounder = v128.load32_splat(REDUCTION, 8);
  const biased = addProduct(rounder, x, v128.load32_splat(REDUCTION, 4));
  const power = f32x4.sub(biased, rounder);
  const rough = addProduct(x, power, v128.load32_splat(REDUCTION, 12));
  const rest = addProduct(rough, power, v128.load32_splat(REDUCTION, 16));
  const series = addProduct(rest, f32x4.mul(rest, rest), inline.always(polynomial(TAYLOR, rest)));
  const scale = i32x4.shl(biased, 23);
  return v128.andnot(addProduct(scale, scale, series), f32x4.lt(input, least));
}

function density(x: v128): v128 {
  const exponent = f32x4.mul(f32x4.mul(x, x), v128.load32_splat(NORMAL, 8));
  return f32x4.mul(inline.always(exp(exponent)), v128.load32_splat(NORMAL, 12));
}

function distribution(x: v128, densityAtX: v128): v128 {
  const one = v128.load32_splat(NORMAL, 4);
  const t = f32x4.div(one, addProduct(one, f32x4.abs(x), v128.load32_splat(NORMAL)));
  const tail = f32x4.mul(f32x4.mul(densityAtX, t), inline.always(polynomial(TAIL, t)));
  return v128.bitselect(tail, f32x4.sub(one, tail), i32x4.shr_s(x, 31));
}

export function gelu(_scratch: usize, first: usize, size: usize, input: usize, output: usize): void {
  for (let at = first * 4; at < (first + size) * 4; at += 16) {
    const x = v128.load(input + at);
    v128.store(output + at, f32x4.mul(x, inline.always(distribution(x, inline.always(density(x))))));
  }
}

export function geluBackward(
  _scratch: usize,
  first: usize,
  size: usize,
  input: usize,
  above: usize,
  below: usize,
): void {
  for (let at = first * 4; at < (first + size) * 4; at += 16) {
    const x = v128.load(input + at);
    const densityAtX = inline.always(density(x));
    const slope = addProduct(inline.always(distribution(x, densityAtX)), x, densityAtX);
    v128.store(below + at, f32x4.mul(slope, v128.load(above + at)));
  }
}

/** All ones in the lanes that dropout keeps. They are hashed from their place, so no mask is ever stored. */
export function keptLanes(seed: u32, place: usize, rate: f32): v128 {
  let bits = i32x4.add(i32x4.splat(seed + u32(place)), i32x4(0, 1, 2, 3));
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 16)), i32x4.splat(0x7feb352d));
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 15)), i32x4.splat(0x2c1b3c6d));
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 16)), i32x4.splat(0x297a2d39));
  return i32x4.ge_s(i32x4.shr_u(bits, 8), i32x4.splat(i32(rate * 16777216)));
}

export function dropout(
  _scratch: usize,
  first: usize,
  size: usize,
  input: usize,
  output: usize,
  seed: u32,
  rate: f32,
): void {
  const scale = f32x4.splat(1 / (1 - rate));
  for (let place = first; place < first + size; place += 4) {
    const scaled = f32x4.mul(v128.load(input + place * 4), scale);
    v128.store(output + place * 4, v128.and(scaled, inline.always(keptLanes(seed, place, rate))));
  }
}
