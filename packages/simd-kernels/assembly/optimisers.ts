// These work on `spans`: pairs of a byte offset and a size, such as the touched rows of an embedding.
import { addProduct, flush, sumLanes } from './vector';

const LEAST_MOMENT: f32 = 1e-30;
/** Its square is still far from a denormal. */
const LEAST_GRADIENT: f32 = 1e-15;

// The last floats of a span go one at a time, in the first lane.
function read(address: usize, whole: bool): v128 {
  return whole ? v128.load(address) : v128.load32_zero(address);
}

function write(address: usize, x: v128, whole: bool): void {
  if (whole) v128.store(address, x);
  else v128.store32_lane(address, x, 0);
}

function spanEnd(span: usize): usize {
  return load<usize>(span) + load<usize>(span, 4) * 4;
}

/** `rate` and `epsilon` already hold the bias correction, and `shrink` is what weight decay leaves of a weight. */
export function adam(
  _scratch: usize,
  spans: usize,
  count: usize,
  values: usize,
  gradient: usize,
  first: usize,
  second: usize,
  scale: f32,
  rate: f32,
  beta1: f64,
  beta2: f64,
  epsilon: f32,
  shrink: f32,
): void {
  for (let span = spans; span < spans + count * 8; span += 8) {
    for (let at = load<usize>(span), end = spanEnd(span); at < end;) {
      const whole = at + 16 <= end;
      const g = flush(f32x4.mul(read(gradient + at, whole), f32x4.splat(scale)), LEAST_GRADIENT);
      const m = addProduct(
        f32x4.mul(read(first + at, whole), f32x4.splat(f32(beta1))),
        g,
        f32x4.splat(f32(1 - beta1)),
      );
      const v = addProduct(
        f32x4.mul(read(second + at, whole), f32x4.splat(f32(beta2))),
        f32x4.mul(g, g),
        f32x4.splat(f32(1 - beta2)),
      );
      const direction = f32x4.div(m, f32x4.add(f32x4.sqrt(v), f32x4.splat(epsilon)));
      const value = addProduct(
        f32x4.mul(read(values + at, whole), f32x4.splat(shrink)),
        direction,
        f32x4.splat(-rate),
      );
      write(values + at, flush(value, LEAST_MOMENT), whole);
      write(first + at, flush(m, LEAST_MOMENT), whole);
      write(second + at, flush(v, LEAST_MOMENT), whole);
      write(gradient + at, f32x4.splat(0), whole);
      at += whole ? 16 : 4;
    }
  }
}

export function sgd(
  _scratch: usize,
  spans: usize,
  count: usize,
  values: usize,
  gradient: usize,
  rate: f32,
): void {
  for (let span = spans; span < spans + count * 8; span += 8) {
    for (let at = load<usize>(span), end = spanEnd(span); at < end;) {
      const whole = at + 16 <= end;
      write(
        values + at,
        addProduct(read(values + at, whole), read(gradient + at, whole), f32x4.splat(-rate)),
        whole,
      );
      write(gradient + at, f32x4.splat(0), whole);
      at += whole ? 16 : 4;
    }
  }
}

export function squares(_scratch: usize, spans: usize, count: usize, gradient: usize): f64 {
  let total: f64 = 0;
  for (let span = spans; span < spans + count * 8; span += 8) {
    let sum = f32x4.splat(0);
    for (let at = load<usize>(span), end = spanEnd(span); at < end;) {
      const whole = at + 16 <= end;
      const g = flush(read(gradient + at, whole), LEAST_GRADIENT);
      sum = addProduct(sum, g, g);
      at += whole ? 16 : 4;
    }
    total += sumLanes(sum);
  }
  return total;
}
