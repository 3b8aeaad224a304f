// A triple is three row numbers: a subject, a predicate and an object. Rows hold `width` floats, a multiple of 4.
import { addProduct, flush, sumLanes } from './vector';

/** Its square is still far from a denormal. */
const LEAST_VALUE: f32 = 1e-15;

function addSize(sum: v128, x: v128, norm: i32): v128 {
  return norm == 1 ? f32x4.add(sum, f32x4.abs(x)) : addProduct(sum, x, x);
}

function lengthOf(sum: v128, norm: i32): f32 {
  return norm == 1 ? sumLanes(sum) : sqrt<f32>(sumLanes(sum));
}

function residual(subject: usize, predicate: usize, object: usize): v128 {
  return f32x4.sub(f32x4.add(v128.load(subject), v128.load(predicate)), v128.load(object));
}

function addTo(address: usize, x: v128): void {
  v128.store(address, f32x4.add(v128.load(address), x));
}

/** ‖subject + predicate − object‖ for each triple. */
export function tripleDistances(
  _scratch: usize,
  triples: usize,
  count: usize,
  entities: usize,
  predicates: usize,
  width: usize,
  norm: i32,
  out: usize,
): void {
  const bytes = width * 4;
  for (let triple = triples; triple < triples + count * 12; triple += 12, out += 4) {
    const subject = entities + load<usize>(triple) * bytes;
    const predicate = predicates + load<usize>(triple, 4) * bytes;
    const object = entities + load<usize>(triple, 8) * bytes;
    let sum = f32x4.splat(0);
    for (let at: usize = 0; at < bytes; at += 16)
      sum = addSize(sum, residual(subject + at, predicate + at, object + at), norm);
    store<f32>(out, lengthOf(sum, norm));
  }
}

/**
 * Adds each triple's residual (for norm 1, its sign), times the triple's slope, to the gradients of its rows.
 * A task takes some columns of every triple, so each number is summed in one order, whoever shares the job.
 */
export function tripleGradients(
  _scratch: usize,
  triples: usize,
  count: usize,
  slopes: usize,
  entities: usize,
  predicates: usize,
  width: usize,
  norm: i32,
  entityGradient: usize,
  predicateGradient: usize,
  firstColumn: usize,
  columns: usize,
): void {
  const zero = f32x4.splat(0);
  for (let triple = triples; triple < triples + count * 12; triple += 12, slopes += 4) {
    if (load<f32>(slopes) == 0) continue;
    const slope = v128.load32_splat(slopes);
    const subject = load<usize>(triple) * width * 4;
    const predicate = load<usize>(triple, 4) * width * 4;
    const object = load<usize>(triple, 8) * width * 4;
    for (let at = firstColumn * 4; at < (firstColumn + columns) * 4; at += 16) {
      const x = residual(entities + subject + at, predicates + predicate + at, entities + object + at);
      const gradient =
        norm == 1
          ? f32x4.sub(v128.and(slope, f32x4.gt(x, zero)), v128.and(slope, f32x4.lt(x, zero)))
          : f32x4.mul(slope, x);
      addTo(entityGradient + subject + at, gradient);
      addTo(predicateGradient + predicate + at, gradient);
      addTo(entityGradient + object + at, f32x4.neg(gradient));
    }
  }
}

/** Scales the listed rows to length 1. A row of zeros stays as it is. */
export function normaliseRows(_scratch: usize, rows: usize, count: usize, values: usize, width: usize): void {
  for (let row = rows; row < rows + count * 4; row += 4) {
    const start = values + load<usize>(row) * width * 4;
    const end = start + width * 4;
    let sum = f32x4.splat(0);
    for (let at = start; at < end; at += 16) sum = addSize(sum, v128.load(at), 2);
    const scale = f32x4.splat(1 / max<f32>(lengthOf(sum, 2), LEAST_VALUE));
    for (let at = start; at < end; at += 16)
      v128.store(at, flush(f32x4.mul(v128.load(at), scale), LEAST_VALUE));
  }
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
