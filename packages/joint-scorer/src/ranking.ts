import type { Objective } from './batch-loss.js';
import { groupsOf, type Cells, type Groups } from './cells.js';
import { maxPool } from './pooling.js';
import { NONE_SCORE, softmax } from './softmax.js';

/** Probabilities, as [sample, class]. */
export interface Distribution {
  probabilities: number[];
  classes: number;
}

/** An (entity, path) pair, by the cell of its best mention. */
export interface RankedReading {
  cell: number;
  probability: number;
}

export interface Ranking {
  /** Best first. */
  readings: RankedReading[];
  /** The probability of "none of these". */
  none: number;
  /** The best reading's probability under each weight sample. */
  samples: number[];
  /** v_s and v_p of equation 10, given that some reading is right. */
  entities: Distribution;
  paths: Distribution;
  /** Some reading, against none. */
  anyRight: Distribution;
}

/** Ranks a question's readings, given its cells' scores as [cell, sample]. */
export function rank(
  scores: ArrayLike<number>,
  cells: Cells,
  objective: Pick<Objective, 'softmax' | 'none'>,
): Ranking {
  const count = cells.paths.length;
  const samples = scores.length / count;
  const byEntity = groupsOf(cells.entities);
  const byPath = groupsOf(cells.paths);
  const byReading = groupsOf(byEntity.of.map((entity, cell) => entity * count + byPath.of[cell]));

  const drawn: number[][] = [];
  const totals = cells.paths.map(() => 0);
  for (let sample = 0; sample < samples; sample++) {
    const own: number[] = [];
    for (let cell = 0; cell < count; cell++) totals[cell] += own[cell] = scores[cell * samples + sample];
    drawn.push(own);
  }
  const winners = maxPool(totals, byReading);

  const withNone = objective.softmax === 'joint' && objective.none;
  const nones = drawn.map((own) => (withNone ? chanceOfNone(own) : 0));
  let entities: Distribution, paths: Distribution, outcomes: Distribution;
  if (objective.softmax === 'pooled') {
    [entities, paths] = [pooled(drawn, byEntity), pooled(drawn, byPath)];
    outcomes = products(
      entities,
      paths,
      winners.map((cell) => [byEntity.of[cell], byPath.of[cell]]),
    );
  } else {
    drawn.forEach(softmax);
    [entities, paths] = [marginal(drawn, byEntity), marginal(drawn, byPath)];
    outcomes = marginal(drawn, byReading);
    outcomes.probabilities = outcomes.probabilities.map(
      (chance, at) => chance * (1 - nones[Math.floor(at / byReading.count)]),
    );
  }

  const means = meanOf(outcomes);
  const order = [...winners.keys()].sort(
    (a, b) => means[b] - means[a] || totals[winners[b]] - totals[winners[a]],
  );
  return {
    readings: order.map((reading) => ({ cell: winners[reading], probability: means[reading] })),
    none: nones.reduce((sum, chance) => sum + chance, 0) / samples,
    samples: drawn.map((_, sample) => outcomes.probabilities[sample * outcomes.classes + order[0]]),
    entities,
    paths,
    anyRight: { probabilities: nones.flatMap((chance) => [1 - chance, chance]), classes: 2 },
  };
}

/** Equation 10: a softmax over each group's best score. */
function pooled(drawn: readonly number[][], groups: Groups): Distribution {
  const probabilities = drawn.flatMap((scores) =>
    softmax(maxPool(scores, groups).map((cell) => scores[cell])),
  );
  return { probabilities, classes: groups.count };
}

/** The best entity and the best path need not make a fact, so their chances are multiplied for the pairs that do. */
function products(
  entities: Distribution,
  paths: Distribution,
  pairs: readonly [number, number][],
): Distribution {
  const probabilities: number[] = [];
  for (let sample = 0; sample < paths.probabilities.length / paths.classes; sample++) {
    const chance = ({ probabilities, classes }: Distribution, at: number): number =>
      probabilities[sample * classes + at];
    const joint = pairs.map(([entity, path]) => chance(entities, entity) * chance(paths, path));
    const total = joint.reduce((sum, each) => sum + each, 0);
    for (const each of joint) probabilities.push(each / total);
  }
  return { probabilities, classes: pairs.length };
}

function chanceOfNone(scores: readonly number[]): number {
  let odds = 0;
  for (const score of scores) odds += Math.exp(score - NONE_SCORE);
  return 1 / (1 + odds);
}

/** Adds up the probabilities of each group's cells. */
function marginal(drawn: readonly number[][], { of, count }: Groups): Distribution {
  const probabilities: number[] = [];
  for (const own of drawn) {
    const first = probabilities.length;
    for (let group = 0; group < count; group++) probabilities.push(0);
    for (let cell = 0; cell < of.length; cell++) probabilities[first + of[cell]] += own[cell];
  }
  return { probabilities, classes: count };
}

/** Equation 11: the mean over samples. */
export function meanOf({ probabilities, classes }: Distribution): number[] {
  const samples = probabilities.length / classes;
  const means: number[] = [];
  for (let outcome = 0; outcome < classes; outcome++) {
    let sum = 0;
    for (let at = outcome; at < probabilities.length; at += classes) sum += probabilities[at];
    means.push(sum / samples);
  }
  return means;
}
