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
  /** v_s and v_p of equation 10. "None of these" is their last class, where there is one. */
  entities: Distribution;
  paths: Distribution;
}

/** Ranks a question's readings, given its cells' scores as [cell, sample]. */
export function rank(
  scores: ArrayLike<number>,
  cells: Cells,
  objective: Pick<Objective, 'softmax' | 'none'>,
): Ranking {
  const count = cells.paths.length;
  const samples = scores.length / count;
  const entityGroups = groupsOf(cells.entities);
  const pathGroups = groupsOf(cells.paths);
  const readingGroups = groupsOf(entityGroups.of.map((entity, cell) => entity * count + pathGroups.of[cell]));
  const withNone = objective.softmax === 'joint' && objective.none;
  const entities: Distribution = { probabilities: [], classes: entityGroups.count + Number(withNone) };
  const paths: Distribution = { probabilities: [], classes: pathGroups.count + Number(withNone) };
  const sums = new Array<number>(readingGroups.count + 1).fill(0);
  const meanScores = new Array<number>(count).fill(0);

  for (let sample = 0; sample < samples; sample++) {
    const drawn = cells.paths.map((_, cell) => scores[cell * samples + sample]);
    drawn.forEach((score, cell) => (meanScores[cell] += score / samples));
    if (objective.softmax === 'pooled') {
      entities.probabilities.push(...softmax(maxPool(drawn, entityGroups).map((cell) => drawn[cell])));
      paths.probabilities.push(...softmax(maxPool(drawn, pathGroups).map((cell) => drawn[cell])));
    } else {
      if (withNone) drawn.push(NONE_SCORE);
      softmax(drawn);
      addMarginal(entities.probabilities, sample * entities.classes, drawn, entityGroups);
      addMarginal(paths.probabilities, sample * paths.classes, drawn, pathGroups);
      addMarginal(sums, 0, drawn, readingGroups);
    }
  }

  const winners = maxPool(meanScores, readingGroups);
  let probabilities = sums.map((sum) => sum / samples);
  if (objective.softmax === 'pooled') {
    // The best entity and the best path need not make a fact, so only pairs that do are ranked.
    const [entityMeans, pathMeans] = [meanOf(entities), meanOf(paths)];
    const products = winners.map(
      (cell) => entityMeans[entityGroups.of[cell]] * pathMeans[pathGroups.of[cell]],
    );
    const total = products.reduce((sum, product) => sum + product, 0);
    probabilities = products.map((product) => product / total);
  }
  const readings = winners.map((cell, reading) => ({ cell, probability: probabilities[reading] }));
  readings.sort((a, b) => b.probability - a.probability);
  return { readings, none: probabilities.at(winners.length) ?? 0, entities, paths };
}

/** Adds each cell's probability to its group's. One past the cells is "none of these", a group of its own. */
function addMarginal(sums: number[], first: number, probabilities: readonly number[], groups: Groups): void {
  const classes = groups.count + probabilities.length - groups.of.length;
  while (sums.length < first + classes) sums.push(0);
  for (let cell = 0; cell < probabilities.length; cell++) {
    sums[first + (cell < groups.of.length ? groups.of[cell] : groups.count)] += probabilities[cell];
  }
}

/** Equation 11: the mean over samples. */
export function meanOf({ probabilities, classes }: Distribution): number[] {
  const means = new Array<number>(classes).fill(0);
  probabilities.forEach(
    (probability, at) => (means[at % classes] += (probability * classes) / probabilities.length),
  );
  return means;
}
