// One LSTM step and its gradient. A state is [h, c], and on a tape [h, c, i, f, g, o, dh, dc]. Each part takes
// `part` bytes. The backward pass overwrites the four gates with the gradients of their inputs.
import { addProduct, flush, padded, polynomial } from './vector';

const LEAST_GRADIENT: f32 = 1e-18;

export function partBytes(units: usize): usize {
  return padded(units) * sizeof<f32>();
}

// V8 rebuilds a vector constant at each use, in three instructions. Loading it from memory takes one.
const ONE = memory.data<f32>([1]);
const HALF = memory.data<f32>([0.5]);
/** The rational approximation of tanh that XNNPACK uses, of degree 9 over 8, and the range where it holds. */
const ABOVE = memory.data<f32>([1.424892e-8, 2.1235626e-5, 3.533052e-3, 0.13412412, 1]);
const BELOW = memory.data<f32>([8.1365948e-7, 3.3472979e-4, 2.6019e-2, 0.46745735, 1]);
const RANGE = memory.data<f32>([-7.8522668, 7.8522668]);

function tanh(input: v128): v128 {
  const x = f32x4.pmin(f32x4.pmax(input, v128.load32_splat(RANGE)), v128.load32_splat(RANGE, 4));
  const square = f32x4.mul(x, x);
  const above = f32x4.mul(x, inline.always(polynomial(ABOVE, square)));
  return f32x4.div(above, inline.always(polynomial(BELOW, square)));
}

function sigmoid(x: v128): v128 {
  const half = v128.load32_splat(HALF);
  return addProduct(half, half, inline.always(tanh(f32x4.mul(x, half))));
}

function sumAt(a: usize, b: usize, at: usize): v128 {
  return f32x4.add(v128.load(a + at), v128.load(b + at));
}

/** `projection` is x·W + b, `recurrence` is h·U of the parent, and `gates` is where the gates are written. */
export function step(
  projection: usize,
  recurrence: usize,
  parent: usize,
  state: usize,
  gates: usize,
  part: usize,
): void {
  // Short loops let the processor overlap many rounds.
  for (let at: usize = 0; at < 2 * part; at += 16) {
    v128.store(gates + at, inline.always(sigmoid(sumAt(projection, recurrence, at))));
  }
  for (let at: usize = 2 * part; at < 3 * part; at += 16) {
    v128.store(gates + at, inline.always(tanh(sumAt(projection, recurrence, at))));
  }
  for (let at: usize = 3 * part; at < 4 * part; at += 16) {
    v128.store(gates + at, inline.always(sigmoid(sumAt(projection, recurrence, at))));
  }
  for (let at: usize = 0; at < part; at += 16) {
    const i = v128.load(gates + at);
    const f = v128.load(gates + part + at);
    const g = v128.load(gates + 2 * part + at);
    const c = addProduct(f32x4.mul(i, g), f, v128.load(parent + part + at));
    v128.store(state + part + at, c);
    v128.store(state + at, f32x4.mul(v128.load(gates + 3 * part + at), inline.always(tanh(c))));
  }
}

function oneMinus(x: v128): v128 {
  return f32x4.sub(v128.load32_splat(ONE), x);
}

function storeGradient(address: usize, above: v128, partner: v128, slope: v128): void {
  v128.store(address, flush(f32x4.mul(above, f32x4.mul(partner, slope)), LEAST_GRADIENT));
}

export function stepBackward(parent: usize, state: usize, part: usize): void {
  for (let at = state; at < state + part; at += 16, parent += 16) {
    const i = v128.load(at + 2 * part);
    const f = v128.load(at + 3 * part);
    const g = v128.load(at + 4 * part);
    const o = v128.load(at + 5 * part);
    const squashed = inline.always(tanh(v128.load(at + part)));
    const dh = flush(v128.load(at + 6 * part), LEAST_GRADIENT);
    const slope = f32x4.mul(o, oneMinus(f32x4.mul(squashed, squashed)));
    const dc = flush(addProduct(v128.load(at + 7 * part), dh, slope), LEAST_GRADIENT);
    storeGradient(at + 2 * part, dc, g, f32x4.mul(i, oneMinus(i)));
    storeGradient(at + 3 * part, dc, v128.load(parent + part), f32x4.mul(f, oneMinus(f)));
    storeGradient(at + 4 * part, dc, i, oneMinus(f32x4.mul(g, g)));
    storeGradient(at + 5 * part, dh, squashed, f32x4.mul(o, oneMinus(o)));
    v128.store(parent + 7 * part, addProduct(v128.load(parent + 7 * part), dc, f));
  }
}
