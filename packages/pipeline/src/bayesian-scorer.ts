import type { CandidateSet } from '@kbqa/candidate-gen';
import type { Weights } from '@kbqa/training';
import type { Encoded } from './encoding.js';
import type { Network } from './network.js';
import type { PathBank } from './path-bank.js';
import type { Draw, Scorer, Scoring } from './scorer.js';

/** Scores a candidate by the dot product of its context's vector and its path's (equations 5 to 9). */
export class BayesianScorer implements Scorer {
  readonly kernels: Scorer['kernels'];
  readonly settings: Scorer['settings'];
  readonly vocabulary: Scorer['vocabulary'];
  readonly weights: readonly Weights[];

  constructor(
    private readonly network: Network,
    private readonly bank: PathBank,
  ) {
    ({ kernels: this.kernels, settings: this.settings, vocabulary: this.vocabulary } = network);
    this.weights = [...network.parameters, bank.mean, bank.sampled];
  }

  score(questions: readonly Encoded[]): Scoring {
    const all = questions.map(({ cells }, position) => ({ position, cells: [...cells.paths.keys()] }));
    const dots = this.dots(questions, all);
    let next = 0;
    return {
      encoderScores: questions.map(({ cells }) => cells.paths.map(() => dots[next++])),
      sample: (draws, samples) => this.dots(questions, draws, samples),
    };
  }

  bonuses(sets: readonly Pick<CandidateSet, 'features' | 'priors'>[]): Float32Array {
    return this.network.bonuses(sets).scores;
  }

  dispose(): void {
    this.bank.dispose();
    this.network.dispose();
  }

  /** As [cell, sample]. With no `samples` there is one, with dropout off. Only the cells' own contexts are encoded. */
  private dots(questions: readonly Encoded[], draws: readonly Draw[], samples?: number): Float32Array {
    const { bank, kernels } = this;
    const { contextEncoder } = this.network;
    const sampledPaths = new Map<number, number>();
    const rows: number[] = [];
    const columns: number[] = [];
    const contexts: number[][] = [];
    for (const { position, cells } of draws) {
      const question = questions[position];
      const rowOfContext: number[] = [];
      for (const cell of cells) {
        const context = question.cells.contexts[cell];
        const row = (rowOfContext[context] ??= contexts.push(question.contexts[context]) - 1);
        const path = question.cells.paths[cell];
        if (samples && !sampledPaths.has(path)) sampledPaths.set(path, sampledPaths.size);
        rows.push(row);
        columns.push(samples ? sampledPaths.get(path)! : path);
      }
    }
    const shape = { samples: samples ?? 1, size: contextEncoder.size };
    const multiply = (vectors: Float32Array, paths: Float32Array): Float32Array =>
      kernels.dots(vectors, paths, new Int32Array(rows), new Int32Array(columns), shape);
    if (!samples) return multiply(contextEncoder.encodeMean(contexts), bank.mean.values);
    const vectors = contextEncoder.encode(contexts, { samples });
    return bank.withSamples([...sampledPaths.keys()], samples, (paths) => multiply(vectors, paths));
  }
}
