import { BayesianEncoder, type EncoderOptions } from '@kbqa/bayesian-bilstm/fused';
import type { Kernels, Parameter } from '@kbqa/simd-kernels';
import { Attention, type Sequences } from './attention.js';
import { Dense, type Pass } from './dense.js';

export interface QuestionModelOptions extends EncoderOptions {
  /** The size of each output. */
  outputs: number;
  /** With attention there is one output for each question. Without, there is one for each word. */
  attention: boolean;
}

/** The shape that KEQA's three models share: a BiLSTM, attention or none, and a dense layer. */
export class QuestionModel {
  /** Without the embedding, which the models share. */
  readonly parameters: readonly Parameter[];
  private readonly encoder: BayesianEncoder;
  private readonly attention: Attention | undefined;
  private readonly dense: Dense;

  constructor(
    private readonly kernels: Kernels,
    embedding: Parameter,
    options: QuestionModelOptions,
  ) {
    const { name, outputs, attention } = options;
    this.encoder = new BayesianEncoder(kernels, embedding, { ...options, everyStep: true });
    if (attention) this.attention = new Attention(kernels, `${name}/attention`, embedding, this.encoder.size);
    this.dense = new Dense(kernels, `${name}/dense`, (this.attention ?? this.encoder).size, outputs);
    this.parameters = [
      ...this.encoder.parameters,
      ...(this.attention ? [this.attention.weights] : []),
      ...this.dense.parameters,
    ];
  }

  /** Gives [question or word, sample, output]. With no `samples` there is one, with dropout off. */
  predict(sequences: Sequences, samples?: number): Float32Array {
    const { encoder, attention, dense } = this;
    const states = samples ? encoder.encode(sequences, { samples }) : encoder.encodeMean(sequences);
    return dense.forward(attention?.forward(sequences, states, samples).outputs ?? states).outputs;
  }

  /** A training pass, whose dropout is drawn from `seed`. It holds memory until it has gone backward. */
  forward(sequences: Sequences, seed: number): Pass {
    const states = this.encoder.forward(sequences, seed);
    const pooled = this.attention?.forward(sequences, states.vectors);
    const last = this.dense.forward(pooled?.outputs ?? states.vectors);
    return {
      outputs: last.outputs,
      backward(gradient) {
        const below = last.backward(gradient);
        states.backward(pooled?.backward(below) ?? below);
      },
    };
  }

  dispose(): void {
    this.encoder.dispose();
    this.dense.dispose();
    if (this.attention) this.kernels.release(this.attention.weights);
  }
}
