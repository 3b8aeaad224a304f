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

export const lengthOf = (vector: Float32Array): number => Math.sqrt(dot(vector, 0, vector, 0, vector.length));

/** A vector of zeros stays as it is. */
export function scaleTo(vector: Float32Array, length: number): void {
  const scale = length / (lengthOf(vector) || 1);
  for (let at = 0; at < vector.length; at++) vector[at] *= scale;
}
