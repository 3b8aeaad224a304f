import { createEmbedding, type EncoderOptions } from '@kbqa/bayesian-bilstm/fused';
import type { Kernels, Parameter } from '@kbqa/simd-kernels';
import { deriveSeed } from '@kbqa/training';
import type { Sequences } from './attention.js';
import type { GraphSpace } from './graph-space.js';
import { QuestionModel } from './question-model.js';

const EMBEDDING_DEVIATION = 0.3;

export interface KeqaOptions extends Pick<EncoderOptions, 'units' | 'keep' | 'seed' | 'precision'> {
  /** The number of tokens in the vocabulary. */
  tokens: number;
  /** The size of a word vector. */
  dimension: number;
}

/** What the three models make of one question, under each of some weight samples. */
export interface Prediction {
  samples: number;
  /** p̂, as [sample, dimension]. */
  predicate: Float32Array;
  /** ĥ, as [sample, dimension]. */
  head: Float32Array;
  /** The chance that a word is part of the subject's name, as [word, sample]. */
  named: Float32Array;
}

/** The three models of Huang et al. (2019), over one word embedding. */
export class Keqa {
  readonly embedding: Parameter;
  readonly predicateModel: QuestionModel;
  readonly headModel: QuestionModel;
  /** Gives each word the log odds of being in the subject's name. */
  readonly headDetector: QuestionModel;
  readonly parameters: readonly Parameter[];

  constructor(
    readonly kernels: Kernels,
    readonly space: GraphSpace,
    { tokens, dimension, units, keep, seed, precision }: KeqaOptions,
  ) {
    this.embedding = createEmbedding(kernels, {
      size: tokens,
      dimension,
      seed,
      deviation: EMBEDDING_DEVIATION,
    });
    const model = (name: string, share: number, attention: boolean): QuestionModel =>
      new QuestionModel(kernels, this.embedding, {
        ...{ name, keep, precision, attention },
        units: Math.ceil(share * units),
        outputs: attention ? space.dimension : 1,
        seed: deriveSeed(seed, name),
      });
    // The predicate is by far the hardest of the three to tell.
    this.predicateModel = model('predicate', 1, true);
    this.headModel = model('head', 1 / 4, true);
    this.headDetector = model('detector', 1 / 2, false);
    this.parameters = [this.embedding, ...this.models.flatMap(({ parameters }) => parameters)];
  }

  private get models(): QuestionModel[] {
    return [this.predicateModel, this.headModel, this.headDetector];
  }

  /** Reads each question's token ids under the first `samples` weight samples or, with none, with dropout off. */
  predict(questions: Sequences, samples?: number): Prediction[] {
    const [predicates, heads, odds] = this.models.map((model) => model.predict(questions, samples));
    const named = odds.map((logOdds) => 1 / (1 + Math.exp(-logOdds)));
    const drawn = samples ?? 1;
    const size = drawn * this.space.dimension;
    let word = 0;
    return questions.map(({ length }, at) => ({
      samples: drawn,
      predicate: predicates.subarray(at * size, (at + 1) * size),
      head: heads.subarray(at * size, (at + 1) * size),
      named: named.subarray(word * drawn, (word += length) * drawn),
    }));
  }

  dispose(): void {
    for (const model of this.models) model.dispose();
    this.kernels.release(this.embedding);
  }
}
