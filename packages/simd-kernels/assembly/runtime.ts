/** Takes one off the counter of unclaimed tasks, and gives what it was: 0 when no task is left. */
export function claim(counter: usize): i32 {
  let left = atomic.load<i32>(counter);
  while (left > 0) {
    const seen = atomic.cmpxchg<i32>(counter, left, left - 1);
    if (seen == left) break;
    left = seen;
  }
  return left;
}

/** Much quicker than `TypedArray.fill` on shared memory. */
export function clear(address: usize, bytes: usize): void {
  memory.fill(address, 0, bytes);
}
