/** Each takes the tokens' states, one after another, to a vector whose length is yet to be set. */
export const POOLINGS = {
  cls: (states: Float32Array, width: number) => states.slice(0, width),

  mean(states: Float32Array, width: number) {
    const sums = new Float32Array(width);
    for (let start = 0; start < states.length; start += width)
      for (let column = 0; column < width; column++) sums[column] += states[start + column];
    return sums;
  },

  max(states: Float32Array, width: number) {
    const most = states.slice(0, width);
    for (let start = width; start < states.length; start += width)
      for (let column = 0; column < width; column++)
        most[column] = Math.max(most[column], states[start + column]);
    return most;
  },
};

export type Pooling = keyof typeof POOLINGS;

/** Pools the states into a vector of length 1. */
export function pool(pooling: Pooling, states: Float32Array, width: number): Float32Array {
  const vector = POOLINGS[pooling](states, width);
  const length = Math.hypot(...vector) || 1;
  return vector.map((value) => value / length);
}
