// A triple is three row numbers: a subject, a predicate and an object. Rows hold `width` floats, a multiple of 4.
import { addProduct, sumLanes } from './vector';

export function addSize(sum: v128, x: v128, norm: i32): v128 {
  return norm == 1 ? f32x4.add(sum, f32x4.abs(x)) : addProduct(sum, x, x);
}

export function lengthOf(sum: v128, norm: i32): f32 {
  return norm == 1 ? sumLanes(sum) : sqrt<f32>(sumLanes(sum));
}

/** The distances from each point to `count` entities. A point's distances start `stride` floats after the last one's. */
export function pointDistances(
  _scratch: usize,
  points: usize,
  pointCount: usize,
  entities: usize,
  count: usize,
  width: usize,
  norm: i32,
  out: usize,
  stride: usize,
): void {
  const bytes = width * 4;
  const last = count - 1;
  for (let point = points; point < points + pointCount * bytes; point += bytes, out += stride * 4) {
    // Four sums at a time keep the adders busy. Past the end, the last entity is measured again.
    for (let first: usize = 0; first < count; first += 4) {
      const second = min(first + 1, last);
      const third = min(first + 2, last);
      const fourth = min(first + 3, last);
      let a = f32x4.splat(0);
      let b = a;
      let c = a;
      let d = a;
      for (let at: usize = 0; at < bytes; at += 16) {
        const x = v128.load(point + at);
        a = addSize(a, f32x4.sub(x, v128.load(entities + first * bytes + at)), norm);
        b = addSize(b, f32x4.sub(x, v128.load(entities + second * bytes + at)), norm);
        c = addSize(c, f32x4.sub(x, v128.load(entities + third * bytes + at)), norm);
        d = addSize(d, f32x4.sub(x, v128.load(entities + fourth * bytes + at)), norm);
      }
      store<f32>(out + first * 4, lengthOf(a, norm));
      store<f32>(out + second * 4, lengthOf(b, norm));
      store<f32>(out + third * 4, lengthOf(c, norm));
      store<f32>(out + fourth * 4, lengthOf(d, norm));
    }
  }
}
