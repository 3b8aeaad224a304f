import type { Weights } from './safetensors.js';

/** The byte that stands for 0. */
export const ZERO = 128;

/** Rounds a matrix to bytes, with a scale for each block of each row. The last block is padded with zeros. */
export function quantise({ shape: [rows, columns], values }: Weights, blockSize: number) {
  const blocks = Math.ceil(columns / blockSize);
  const bytes = new Uint8Array(rows * blocks * blockSize).fill(ZERO);
  const scales = new Float32Array(rows * blocks);
  for (let block = 0; block < scales.length; block++) {
    const column = (block % blocks) * blockSize;
    const start = Math.floor(block / blocks) * columns + column;
    const size = Math.min(blockSize, columns - column);
    let largest = 0;
    for (let at = 0; at < size; at++) largest = Math.max(largest, Math.abs(values[start + at]));
    scales[block] = largest / 127 || 1;
    const [inverse, target] = [1 / scales[block], block * blockSize];
    // Storing truncates, so adding a half rounds.
    for (let at = 0; at < size; at++) bytes[target + at] = values[start + at] * inverse + (ZERO + 0.5);
  }
  return { bytes, scales, blocks };
}
