import { BINARY } from './binary.generated.js';

/** The kernels in `assembly/` that any thread can run. Each takes its thread's scratch memory, then numbers. */
export const TASKS = [
  'adam',
  'addRows',
  'arithmeticOnly',
  'attend',
  'attendBackward',
  'byteDots',
  'descendRows',
  'dots',
  'dropout',
  'gelu',
  'geluBackward',
  'inputGradient',
  'layerNorm',
  'layerNormBackward',
  'lstmBackward',
  'lstmForward',
  'marginLoss',
  'matmul',
  'pack',
  'packRounded',
  'pointDistances',
  'sgd',
  'weightGradient',
] as const;

export type Task = (typeof TASKS)[number];

export type Exports = Record<
  Task | 'claim' | 'clear' | 'factorise' | 'squares',
  (...parameters: number[]) => number
>;

/** The most rows that a kernel gathers at a time. Equal to `CHUNK` in `assembly/product.ts`. */
export const CHUNK = 32;

/** The width of a matrix once padded to whole tiles. Equal to `padded` in `assembly/vector.ts`. */
export function padded(size: number): number {
  return Math.ceil(size / 16) * 16;
}

export function binary(): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(BINARY), (character) => character.charCodeAt(0));
}
