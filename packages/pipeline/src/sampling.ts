import { groupsOf, raceOf, rank, selectCells, type Ranking } from '@kbqa/joint-scorer';
import type { Encoded, Input } from './encoding.js';
import type { Network } from './network.js';
import type { PathBank } from './path-bank.js';

/** How many weight samples a settled question gets. */
const FEW_SAMPLES = 4;

/** A question's cells, scored at mean weights. */
export interface MeanScores {
  input: Input;
  scores: number[];
  /** The part of each score that comes from features and priors. */
  bonuses: number[];
}

/** A question's readings, ranked over weight samples. Their cells number the question's candidates. */
export interface Sampled extends MeanScores {
  ranking: Ranking;
}

/** Each question's dot products of contexts and paths, with dropout off. */
export function dotsAtMean(
  { kernels, contextEncoder }: Network,
  bank: PathBank,
  questions: readonly Encoded[],
): number[][] {
  const rows: number[] = [];
  const columns: number[] = [];
  const contexts: number[][] = [];
  for (const question of questions) {
    for (const context of question.cells.contexts) rows.push(contexts.length + context);
    for (const path of question.cells.paths) columns.push(path);
    contexts.push(...question.contexts);
  }
  const shape = { samples: 1, size: contextEncoder.size };
  const vectors = contextEncoder.encodeMean(contexts);
  const dots = kernels.dots(vectors, bank.mean.values, new Int32Array(rows), new Int32Array(columns), shape);
  let next = 0;
  return questions.map(({ cells }) => cells.paths.map(() => dots[next++]));
}

export function addBonuses(
  network: Network,
  inputs: readonly Input[],
  dots: readonly number[][],
): MeanScores[] {
  const all = network.bonuses(inputs).scores;
  let next = 0;
  return inputs.map((input, at) => {
    const bonuses = dots[at].map(() => all[next++]);
    return { input, bonuses, scores: dots[at].map((dot, cell) => dot + bonuses[cell]) };
  });
}

export function withOffsets({ input, scores, bonuses }: MeanScores, offsets: readonly number[]): MeanScores {
  const shifted = (values: number[]): number[] => values.map((value, cell) => value + offsets[cell]);
  return { input, scores: shifted(scores), bonuses: shifted(bonuses) };
}

/** Equations 5 to 11, spent where they can matter: on the cells still in the race, and on unsettled questions. */
export function sample(network: Network, bank: PathBank, questions: readonly MeanScores[]): Sampled[] {
  const { settings, kernels, contextEncoder } = network;
  const races = questions.map(({ scores }) => raceOf(scores, settings.raceMargin ?? Infinity, settings.none));
  const draws = races.map(({ doubt }) =>
    doubt < settings.settledDoubt ? Math.min(FEW_SAMPLES, bank.samples) : bank.samples,
  );

  const sampled = new Array<Sampled>(questions.length);
  for (const samples of new Set(draws)) {
    const positions = [...questions.keys()].filter((position) => draws[position] === samples);
    const rows: number[] = [];
    const columns: number[] = [];
    const contexts: number[][] = [];
    const racing = positions.map((position) => {
      const { input } = questions[position];
      const cells = selectCells(input.cells, races[position].cells);
      const first = contexts.length;
      groupsOf(cells.contexts).of.forEach((row, cell) => {
        contexts[first + row] = input.contexts[cells.contexts[cell]];
        for (let drawn = 0; drawn < samples; drawn++) {
          rows.push((first + row) * samples + drawn);
          columns.push(cells.paths[cell] * bank.samples + drawn);
        }
      });
      return cells;
    });
    const vectors = contextEncoder.encode(contexts, { samples });
    const shape = { samples: 1, size: contextEncoder.size };
    const dots = kernels.dots(
      vectors,
      bank.sampled.values,
      new Int32Array(rows),
      new Int32Array(columns),
      shape,
    );

    let next = 0;
    positions.forEach((position, at) => {
      const { cells } = races[position];
      const { bonuses } = questions[position];
      const scores: number[] = [];
      for (const cell of cells)
        for (let drawn = 0; drawn < samples; drawn++) scores.push(dots[next++] + bonuses[cell]);
      const ranking = rank(scores, racing[at], settings);
      for (const reading of ranking.readings) reading.cell = cells[reading.cell];
      sampled[position] = { ...questions[position], ranking };
    });
  }
  return sampled;
}
