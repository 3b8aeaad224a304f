// Kernels that work on a matrix row by row.
import { add, addProduct, sumLanes } from './vector';

/** The steps are in bytes. A source step of 0 adds one row to all, and a target step of 0 sums the rows. */
export function addRows(
  _scratch: usize,
  rows: usize,
  width: usize,
  target: usize,
  targetStep: usize,
  source: usize,
  sourceStep: usize,
): void {
  for (let row: usize = 0; row < rows; row++)
    add(target + row * targetStep, source + row * sourceStep, width);
}

function meanOf(sums: v128, width: usize): v128 {
  return f32x4.splat(sumLanes(sums) / f32(width));
}

/** Writes each row's mean and inverse deviation to `statistics`. The width is a multiple of 4. */
export function layerNorm(
  _scratch: usize,
  rows: usize,
  width: usize,
  input: usize,
  statistics: usize,
  gain: usize,
  shift: usize,
  output: usize,
  epsilon: f32,
): void {
  const bytes = width * 4;
  for (let row: usize = 0; row < rows; row++, input += bytes, output += bytes) {
    let sums = f32x4.splat(0);
    for (let at: usize = 0; at < bytes; at += 16) sums = f32x4.add(sums, v128.load(input + at));
    const mean = meanOf(sums, width);
    let squares = f32x4.splat(0);
    for (let at: usize = 0; at < bytes; at += 16) {
      const centred = f32x4.sub(v128.load(input + at), mean);
      squares = addProduct(squares, centred, centred);
    }
    const inverse = f32x4.splat(1 / sqrt<f32>(sumLanes(squares) / f32(width) + epsilon));
    v128.store32_lane(statistics + row * 8, mean, 0);
    v128.store32_lane(statistics + row * 8 + 4, inverse, 0);
    for (let at: usize = 0; at < bytes; at += 16) {
      const normal = f32x4.mul(f32x4.sub(v128.load(input + at), mean), inverse);
      v128.store(output + at, addProduct(v128.load(shift + at), normal, v128.load(gain + at)));
    }
  }
}

/** Writes the input's gradient to `below`, and adds to that of the gain. */
export function layerNormBackward(
  _scratch: usize,
  rows: usize,
  width: usize,
  input: usize,
  statistics: usize,
  gain: usize,
  gainGradient: usize,
  above: usize,
  below: usize,
): void {
  const bytes = width * 4;
  for (let row: usize = 0; row < rows; row++, input += bytes, above += bytes, below += bytes) {
    const mean = v128.load32_splat(statistics + row * 8);
    const inverse = v128.load32_splat(statistics + row * 8, 4);
    let sums = f32x4.splat(0);
    let alignments = f32x4.splat(0);
    for (let at: usize = 0; at < bytes; at += 16) {
      const normal = f32x4.mul(f32x4.sub(v128.load(input + at), mean), inverse);
      const gradient = f32x4.mul(v128.load(above + at), v128.load(gain + at));
      sums = f32x4.add(sums, gradient);
      alignments = addProduct(alignments, gradient, normal);
      v128.store(gainGradient + at, addProduct(v128.load(gainGradient + at), v128.load(above + at), normal));
      v128.store(below + at, normal);
    }
    const meanGradient = meanOf(sums, width);
    const alignment = meanOf(alignments, width);
    for (let at: usize = 0; at < bytes; at += 16) {
      const gradient = f32x4.mul(v128.load(above + at), v128.load(gain + at));
      const removed = addProduct(meanGradient, v128.load(below + at), alignment);
      v128.store(below + at, f32x4.mul(f32x4.sub(gradient, removed), inverse));
    }
  }
}
