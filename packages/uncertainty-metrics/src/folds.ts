import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { seededGenerator } from './generator.js';

export interface Fold {
  /** The rows to fit on. */
  train: number[];
  /** The rows held out. Each row is held out by one fold. */
  test: number[];
}

/** Splits rows 0 to `count - 1` at random for cross-validation. With fewer rows than folds, each row is a fold. */
export function foldsOf(count: number, folds = 5, seed = 0): Fold[] {
  if (!Number.isInteger(folds) || folds < 2)
    throw new RangeError(`folds must be a whole number from 2, not ${folds}.`);
  const generator = seededGenerator(seed);
  const rows = Array.from({ length: count }, (_, row) => row);
  const foldOf = rows.map((row) => row % folds);
  for (let row = count - 1; row > 0; row--) {
    const other = uniformInt(generator, 0, row);
    [foldOf[row], foldOf[other]] = [foldOf[other], foldOf[row]];
  }
  return rows.slice(0, folds).map((fold) => ({
    train: rows.filter((row) => foldOf[row] !== fold),
    test: rows.filter((row) => foldOf[row] === fold),
  }));
}
