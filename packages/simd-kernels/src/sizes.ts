// The kernels check nothing themselves, so every size and index is checked on the way in.

export function checkCounts(counts: Record<string, number>, least = 0): void {
  for (const name in counts) {
    if (!Number.isInteger(counts[name]) || counts[name] < least) {
      throw new RangeError(`${name} must be a whole number of at least ${least}, but it is ${counts[name]}.`);
    }
  }
}

export function checkLength(name: string, array: ArrayLike<number>, rows: number, columns: number): void {
  if (array.length !== rows * columns) {
    throw new RangeError(`${name} must hold ${rows} × ${columns} numbers, but it holds ${array.length}.`);
  }
}

export function checkRow(name: string, row: number, rows: number): number {
  if (row >>> 0 !== row || row >= rows)
    throw new RangeError(`${name} has ${rows} rows, so it has no row ${row}.`);
  return row;
}
