import type { Vocabulary } from '@kbqa/bayesian-bilstm/fused';
import type { CandidateSet, Question, QuestionReader } from '@kbqa/candidate-gen';
import {
  candidateFacts,
  GraphSpace,
  Keqa,
  scoresOf,
  termsOf,
  type CandidateFact,
  type SpaceOptions,
} from '@kbqa/keqa';
import { predicateOf, type Path } from '@kbqa/kb-index';
import type { Kernels } from '@kbqa/simd-kernels';
import { deriveSeed, type Weights } from '@kbqa/training';
import { tokensOf } from './encoding.js';
import type { Asked, Scorer, Scoring } from './scorer.js';
import type { KeqaSettings, Settings } from './settings.js';

export type WithKeqa = Settings & { keqa: KeqaSettings };

/** The predicates that have a row in a model's `GraphSpace`. */
export const predicatesOf = (paths: readonly Path[]): string[] => [...new Set(paths.flat().map(predicateOf))];

export const spaceOptions = ({ keqa, seed }: WithKeqa): SpaceOptions => ({
  spread: keqa.spread,
  seed: deriveSeed(seed, 'graph'),
});

/** Scores a candidate by KEQA's joint distance. */
export class KeqaScorer implements Scorer {
  readonly keqa: Keqa;
  readonly weights: readonly Weights[];

  constructor(
    readonly kernels: Kernels,
    /** Training ends by putting the chosen distance weights here. */
    public settings: WithKeqa,
    readonly vocabulary: Vocabulary,
    space: GraphSpace,
  ) {
    this.keqa = new Keqa(kernels, space, { ...settings, tokens: vocabulary.size });
    this.weights = [...this.keqa.parameters, ...space.weights];
  }

  /** A scorer for saved weights to fill. */
  static blank(
    kernels: Kernels,
    settings: WithKeqa,
    vocabulary: Vocabulary,
    paths: readonly Path[],
  ): KeqaScorer {
    const space = new GraphSpace(predicatesOf(paths), settings.keqa.transE.dimension, spaceOptions(settings));
    return new KeqaScorer(kernels, settings, vocabulary, space);
  }

  async score(asked: readonly Asked[], reader: QuestionReader): Promise<Scoring> {
    const { weights } = this.settings.keqa;
    const questions = asked.map(({ question }) => question);
    const found = asked.map(({ candidates }) => candidates);
    const facts = await candidateFacts(found, this.keqa.space, reader);
    return {
      encoderScores: this.measure(questions, facts).map((terms) => scoresOf(terms, weights)),
      sample: (draws, samples) =>
        this.measure(
          draws.map(({ position }) => questions[position]),
          draws.map(({ position, cells }) => cells.map((cell) => facts[position][cell])),
          samples,
        ).flatMap((terms) => scoresOf(terms, weights)),
    };
  }

  bonuses(sets: readonly Pick<CandidateSet, 'priors'>[]): number[] {
    return sets.flatMap(({ priors }) => priors);
  }

  /** The terms of each question's facts, as [fact, sample, term]. */
  measure(
    questions: readonly Question[],
    facts: readonly CandidateFact[][],
    samples?: number,
  ): Float32Array[] {
    const sequences = questions.map((question) => this.idsOf(question));
    const predictions = this.keqa.predict(sequences, samples);
    return predictions.map((prediction, at) => termsOf(questions[at], facts[at], prediction));
  }

  idsOf(question: Question): number[] {
    return this.vocabulary.ids(tokensOf(question, this.settings));
  }

  dispose(): void {
    this.keqa.dispose();
  }
}
