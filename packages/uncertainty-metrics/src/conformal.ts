import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { checkClasses, checkRate, checkVersion } from './checks.js';
import { seededGenerator } from './generator.js';
import { descendingOrder } from './ranking.js';

export interface ConformalOptions {
  /** The highest share of sets that may miss the right class. */
  maxError: number;
  /**
   * `lac` (Sadinle et al. 2019), the default, gives the smallest sets, some of them empty.
   * `aps` (Romano et al. 2020) gives larger sets to harder cases, and never an empty one.
   */
  method?: 'lac' | 'aps';
  /** APS draws one random number for each row while it is fitted. */
  seed?: number;
}

export interface ConformalPredictor {
  version: number;
  method: 'lac' | 'aps';
  /** The highest nonconformity in a set. Null when the rows were too few to leave out any class. */
  threshold: number | null;
}

/** Split conformal prediction, from the probabilities of rows that the classifier was not trained on. */
export function fitConformal(
  probabilities: readonly ArrayLike<number>[],
  classes: ArrayLike<number>,
  { maxError, method = 'lac', seed = 0 }: ConformalOptions,
): ConformalPredictor {
  checkClasses(probabilities, classes);
  checkRate('maxError', maxError);
  const generator = seededGenerator(seed);
  const scores = Float64Array.from(probabilities, (row, index) => {
    const right = classes[index];
    const share = method === 'aps' ? uniformFloat64(generator) * row[right] : 0;
    return nonconformity(method, row).get(right)! + share;
  }).sort();
  // Without the small allowance, rounding could push a whole number up to the next.
  const place = Math.max(1, Math.ceil((scores.length + 1) * (1 - maxError) - 1e-9));
  return { version: 1, method, threshold: scores.at(place - 1) ?? null };
}

/** The classes that could be right, likeliest first. */
export function predictionSet(predictor: ConformalPredictor, probabilities: ArrayLike<number>): number[] {
  checkVersion(predictor);
  return [...nonconformity(predictor.method, probabilities)]
    .filter(([, score]) => score <= (predictor.threshold ?? Infinity))
    .map(([position]) => position);
}

/** Each class's score, likeliest class first: the probability of all other classes, or for APS of those before it. */
function nonconformity(method: 'lac' | 'aps', probabilities: ArrayLike<number>): Map<number, number> {
  const scores = new Map<number, number>();
  let before = 0;
  for (const position of descendingOrder(probabilities)) {
    scores.set(position, method === 'aps' ? before : 1 - probabilities[position]);
    before += probabilities[position];
  }
  return scores;
}
