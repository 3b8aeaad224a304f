/** The least whole number from `from` that passes a test which, once passed, stays passed. */
export function firstPassing(from: number, passes: (count: number) => boolean): number {
  let low = from;
  let high = from;
  for (let stride = 1; !passes(high); stride *= 2) [low, high] = [high + 1, high + stride];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return high;
}

/** Where between `low` and `high` a test that fails below some point and passes above it changes. */
export function crossingPoint(low: number, high: number, passes: (value: number) => boolean): number {
  while (high - low > 1e-12) {
    const middle = (low + high) / 2;
    if (passes(middle)) high = middle;
    else low = middle;
  }
  return high;
}
