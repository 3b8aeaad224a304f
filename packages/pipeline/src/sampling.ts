import { raceOf, rank, selectCells, type Cells, type Ranking } from '@kbqa/joint-scorer';
import type { Scoring } from './scorer.js';
import type { Settings } from './settings.js';

/** How many weight samples a settled question gets. */
const FEW_SAMPLES = 4;

/** A question's shortlisted cells, scored at mean weights. */
export interface MeanScores {
  cells: Cells;
  /** Each cell's place among all of the question's candidates. */
  places: readonly number[];
  scores: number[];
  /** The part of each score that comes from features and priors. */
  bonuses: number[];
}

/** A question's readings, ranked over weight samples. Their cells number the shortlisted candidates. */
export interface Sampled extends MeanScores {
  ranking: Ranking;
}

export function withOffsets(question: MeanScores, offsets: readonly number[]): MeanScores {
  const shifted = (values: number[]): number[] => values.map((value, cell) => value + offsets[cell]);
  return { ...question, scores: shifted(question.scores), bonuses: shifted(question.bonuses) };
}

/** Equations 5 to 11, spent where they can matter: on the cells still in the race, and on unsettled questions. */
export function sample(scoring: Scoring, questions: readonly MeanScores[], settings: Settings): Sampled[] {
  const races = questions.map(({ scores }) => raceOf(scores, settings.raceMargin ?? Infinity, settings.none));
  const counts = races.map(({ doubt }) =>
    doubt < settings.settledDoubt ? Math.min(FEW_SAMPLES, settings.samples) : settings.samples,
  );

  const sampled = new Array<Sampled>(questions.length);
  for (const samples of new Set(counts)) {
    const positions = [...questions.keys()].filter((position) => counts[position] === samples);
    const draws = positions.map((position) => {
      return { position, cells: races[position].cells.map((cell) => questions[position].places[cell]) };
    });
    const drawn = scoring.sample(draws, samples);

    let next = 0;
    for (const position of positions) {
      const racing = races[position].cells;
      const { cells, bonuses } = questions[position];
      const scores: number[] = [];
      for (const cell of racing)
        for (let count = 0; count < samples; count++) scores.push(drawn[next++] + bonuses[cell]);
      const ranking = rank(scores, selectCells(cells, racing), settings);
      for (const reading of ranking.readings) reading.cell = racing[reading.cell];
      sampled[position] = { ...questions[position], ranking };
    }
  }
  return sampled;
}
