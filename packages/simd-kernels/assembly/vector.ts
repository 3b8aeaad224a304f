// Throughout the kernels a `usize` is an address or a size, and sizes count floats unless they say bytes.

/** Matrices are padded to a multiple of this many columns, the width of the widest tile. */
const BLOCK: usize = 16;

export function padded(size: usize): usize {
  return (size + BLOCK - 1) & ~(BLOCK - 1);
}

/** sum + a·b, rounded twice, so that every processor gives the same bits. */
export function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f32x4.add(sum, f32x4.mul(a, b));
}

/** Zeroes the lanes below `least` in size. Arithmetic on denormals is up to a hundred times slower. */
export function flush(x: v128, least: f32): v128 {
  return v128.andnot(x, f32x4.lt(f32x4.abs(x), f32x4.splat(least)));
}

/** `size` must be padded. */
export function zero(target: usize, size: usize): void {
  for (let at: usize = 0; at < size * 4; at += 16) v128.store(target + at, f32x4.splat(0));
}

export function copy(target: usize, source: usize, size: usize): void {
  let at: usize = 0;
  for (; at + 16 <= size * 4; at += 16) v128.store(target + at, v128.load(source + at));
  for (; at < size * 4; at += 4) store<f32>(target + at, load<f32>(source + at));
}

export function add(target: usize, source: usize, size: usize): void {
  let at: usize = 0;
  for (; at + 16 <= size * 4; at += 16) {
    v128.store(target + at, f32x4.add(v128.load(target + at), v128.load(source + at)));
  }
  for (; at < size * 4; at += 4) store<f32>(target + at, load<f32>(target + at) + load<f32>(source + at));
}

export function multiplyElements(target: usize, a: usize, b: usize, size: usize): void {
  let at: usize = 0;
  for (; at + 16 <= size * 4; at += 16) {
    v128.store(target + at, f32x4.mul(v128.load(a + at), v128.load(b + at)));
  }
  for (; at < size * 4; at += 4) store<f32>(target + at, load<f32>(a + at) * load<f32>(b + at));
}

export function sumLanes(x: v128): f32 {
  return (
    f32x4.extract_lane(x, 0) +
    f32x4.extract_lane(x, 1) +
    (f32x4.extract_lane(x, 2) + f32x4.extract_lane(x, 3))
  );
}

/** Of degree 4, with the highest coefficient first. */
export function polynomial(coefficients: usize, x: v128): v128 {
  let sum = v128.load32_splat(coefficients);
  sum = addProduct(v128.load32_splat(coefficients, 4), sum, x);
  sum = addProduct(v128.load32_splat(coefficients, 8), sum, x);
  sum = addProduct(v128.load32_splat(coefficients, 12), sum, x);
  return addProduct(v128.load32_splat(coefficients, 16), sum, x);
}
