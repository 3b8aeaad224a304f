// Vectors lie side by side in flat arrays, so each is an array and the place where it starts.

export function dot(a: Float32Array, aStart: number, b: Float32Array, bStart: number, size: number): number {
  let sum = 0;
  for (let at = 0; at < size; at++) sum += a[aStart + at] * b[bStart + at];
  return sum;
}

export function addScaled(
  target: Float32Array,
  targetStart: number,
  scale: number,
  source: Float32Array,
  sourceStart: number,
  size: number,
): void {
  for (let at = 0; at < size; at++) target[targetStart + at] += scale * source[sourceStart + at];
}
