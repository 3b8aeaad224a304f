import { fillXavier, randomFor } from './random.js';

export interface NamedWeights {
  name: string;
  shape: number[];
  values: Float32Array;
}

export const DIRECTIONS = ['forward', 'backward'] as const;

/** The kernel, recurrent kernel and bias of each direction, in the order and layout of a Keras `Bidirectional`. */
export function initialWeights(dimension: number, units: number, seed: number): NamedWeights[] {
  const random = randomFor(seed, 'weights');
  const xavier = (name: string, rows: number): NamedWeights => {
    const values = new Float32Array(rows * 4 * units);
    fillXavier(values, rows, 4 * units, random);
    return { name, shape: [rows, 4 * units], values };
  };
  return DIRECTIONS.flatMap((direction) => [
    xavier(`${direction}/kernel`, dimension),
    xavier(`${direction}/recurrent`, units),
    // The forget gate starts open, so that gradients reach the first tokens.
    {
      name: `${direction}/bias`,
      shape: [4 * units],
      values: new Float32Array(4 * units).fill(1, units, 2 * units),
    },
  ]);
}
