import { addProduct, sumLanes } from './vector';

function dot(a: usize, b: usize, size: usize): f32 {
  let even = f32x4.splat(0);
  let odd = even;
  let at: usize = 0;
  for (; at + 32 <= size * 4; at += 32) {
    even = addProduct(even, v128.load(a + at), v128.load(b + at));
    odd = addProduct(odd, v128.load(a + at, 16), v128.load(b + at, 16));
  }
  let sum = sumLanes(f32x4.add(even, odd));
  for (; at < size * 4; at += 4) sum += load<f32>(a + at) * load<f32>(b + at);
  return sum;
}

/** `pairs` holds two addresses a pair, each of `samples` vectors. */
export function dots(
  _scratch: usize,
  pairs: usize,
  count: usize,
  samples: usize,
  size: usize,
  out: usize,
): void {
  for (let pair = pairs; pair < pairs + count * 8; pair += 8) {
    for (let sample: usize = 0; sample < samples; sample++, out += 4) {
      const at = sample * size * 4;
      store<f32>(out, dot(load<usize>(pair) + at, load<usize>(pair, 4) + at, size));
    }
  }
}
