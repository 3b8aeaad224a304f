import { softmax } from '@kbqa/joint-scorer';
import type { Kernels, Parameter } from '@kbqa/simd-kernels';
import type { Pass } from './dense.js';
import { addScaled, dot } from './vectors.js';

/** Each question's token ids. */
export type Sequences = readonly (readonly number[])[];

/**
 * Pools a question's states h and word vectors x into [Σ α h ; mean x], where α = softmax(tanh(w · [h ; x] + b)).
 * The second half is the residual connection.
 */
export class Attention {
  /** w, and then b. */
  readonly weights: Parameter;
  readonly size: number;

  constructor(
    kernels: Kernels,
    name: string,
    private readonly embedding: Parameter,
    private readonly stateSize: number,
  ) {
    this.size = stateSize + embedding.columns;
    this.weights = kernels.parameter(name, 1, this.size + 1);
  }

  /** From [token, sample, state] to [question, sample, size]. Only a pass of one sample can go backward. */
  forward(sequences: Sequences, states: Float32Array, samples = 1): Pass<Float32Array> {
    const { size, stateSize } = this;
    const { values: words, columns: dimension } = this.embedding;
    const weights = this.weights.values;
    const outputs = new Float32Array(sequences.length * samples * size);
    const tapes: { scores: number[]; shares: number[] }[] = [];
    let first = 0;
    sequences.forEach((tokens, question) => {
      const mean = new Float32Array(dimension);
      const wordScores = tokens.map((token) => {
        addScaled(mean, 0, 1 / tokens.length, words, token * dimension, dimension);
        return dot(weights, stateSize, words, token * dimension, dimension) + weights[size];
      });
      for (let sample = 0; sample < samples; sample++) {
        const state = (step: number): number => ((first + step) * samples + sample) * stateSize;
        const output = (question * samples + sample) * size;
        const scores = wordScores.map((own, step) =>
          Math.tanh(own + dot(weights, 0, states, state(step), stateSize)),
        );
        const shares = softmax([...scores]);
        shares.forEach((share, step) => addScaled(outputs, output, share, states, state(step), stateSize));
        outputs.set(mean, output + stateSize);
        tapes[question] = { scores, shares };
      }
      first += tokens.length;
    });

    const backward = (gradient: Float32Array): Float32Array => {
      const stateGradient = new Float32Array(states.length);
      const [weightGradient, wordGradient] = [this.weights.gradient, this.embedding.gradient];
      let state = 0;
      sequences.forEach((tokens, question) => {
        const { scores, shares } = tapes[question];
        const output = question * size;
        const expected = dot(gradient, output, outputs, output, stateSize);
        tokens.forEach((token, step) => {
          const word = token * dimension;
          const own = dot(gradient, output, states, state, stateSize);
          const slope = shares[step] * (own - expected) * (1 - scores[step] ** 2);
          addScaled(stateGradient, state, shares[step], gradient, output, stateSize);
          addScaled(stateGradient, state, slope, weights, 0, stateSize);
          addScaled(wordGradient, word, 1 / tokens.length, gradient, output + stateSize, dimension);
          addScaled(wordGradient, word, slope, weights, stateSize, dimension);
          addScaled(weightGradient, 0, slope, states, state, stateSize);
          addScaled(weightGradient, stateSize, slope, words, word, dimension);
          weightGradient[size] += slope;
          this.embedding.touchedRows?.add(token);
          state += stateSize;
        });
      });
      return stateGradient;
    };
    return { outputs, backward };
  }
}
