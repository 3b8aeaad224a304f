import { Activations, type Parameter } from '@kbqa/simd-kernels';
import * as tf from '@tensorflow/tfjs-core';
import { dense, dropout, gelu, layerNorm, pickRows, touchAll } from './blocks.js';
import { embeddingStage } from './embeddings.js';
import type { Encoder } from './encoder.js';
import { activationBytes, layerStage, weightsOf, type Layer } from './layer.js';
import type { Recording } from './recording.js';
import { poolRows, toUnitLength, withGradient } from './row-operations.js';
import { countTokens, joinFloats, rowsOf, startsOf } from './rows.js';
import { Tape, type Stage } from './stage.js';
import type { EncoderInput } from './tokenizer.js';
import type { Dense, Norm, Weight } from './weight-store.js';

export interface EncodeOptions {
  /** Stops after this many layers. */
  layers?: number;
  /** Gives only each input's first row. */
  clsOnly?: boolean;
}

interface Job {
  stages: Stage[];
  input: Float32Array;
  /** That the activations take. */
  bytes: number;
}

const NOTHING = new Float32Array();

/** One run of the network. Each method is a tfjs operation whose gradient also reaches the weights that it uses. */
export class Pass {
  constructor(
    readonly encoder: Encoder,
    private readonly recording?: Recording,
  ) {}

  /** The same pass, over another of the encoders that are being trained. */
  on(encoder: Encoder): Pass {
    return new Pass(encoder, this.recording);
  }

  /** The hidden states, as [tokens, hidden]. Each input's tokens follow those of the one before: see `startsOf`. */
  encode(
    inputs: readonly EncoderInput[],
    { layers: count, clsOnly = false }: EncodeOptions = {},
  ): tf.Tensor2D {
    const { config, embeddings } = this.encoder;
    const layers = this.encoder.layers.slice(0, count);
    const { words, positions, types, norm } = embeddings;
    const owned = [[words, positions, ...types.values(), norm.weight, norm.bias], ...layers.map(weightsOf)];
    const firstTrained = owned.findIndex((weights) => weights.some((weight) => this.trains(weight)));
    const frozen = !this.recording ? 0 : firstTrained < 0 ? owned.length : firstTrained;
    const stagesOf = (chunk: EncoderInput[], cut: boolean) => [
      embeddingStage(embeddings, config, chunk),
      ...this.layerStages(layers, chunk, cut),
    ];

    const jobs = this.encoder.chunksOf(inputs).map((chunk): Job => {
      const cut = clsOnly && frozen < owned.length && layers.length > 0;
      const stages = stagesOf(chunk, cut).slice(frozen);
      if (clsOnly && !cut) stages.push(pickRows(startsOf(chunk), config.hidden_size));
      const states = frozen
        ? this.frozenStates(chunk, owned[frozen - 1][0], (missing) =>
            stagesOf(missing, false).slice(0, frozen),
          )
        : NOTHING;
      return { stages, input: states, bytes: stages.length * activationBytes(config, chunk) };
    });
    return this.run(jobs, [clsOnly ? inputs.length : countTokens(inputs), config.hidden_size]);
  }

  /** Takes the inputs' hidden states through more layers, which need not be the encoder's own. */
  transform(hidden: tf.Tensor2D, inputs: readonly EncoderInput[], layers: readonly Layer[], clsOnly = false) {
    const { config } = this.encoder;
    checkShape(hidden, [countTokens(inputs), config.hidden_size]);
    const values = hidden.dataSync<'float32'>();
    let end = 0;
    const jobs = this.encoder.chunksOf(inputs).map((chunk): Job => ({
      stages: this.layerStages(layers, chunk, clsOnly),
      input: values.subarray(end, (end += countTokens(chunk) * config.hidden_size)),
      bytes: layers.length * activationBytes(config, chunk),
    }));
    return this.run(jobs, [clsOnly ? inputs.length : hidden.shape[0], config.hidden_size], hidden);
  }

  /** Each input's hidden states as one row, by the encoder's pooling. */
  vectors(inputs: readonly EncoderInput[]): tf.Tensor2D {
    const { pooling } = this.encoder;
    if (pooling === 'cls') return this.encode(inputs, { clsOnly: true });
    return poolRows(this.encode(inputs), rowsOf(inputs), pooling);
  }

  unitVectors(inputs: readonly EncoderInput[]): tf.Tensor2D {
    return toUnitLength(this.vectors(inputs));
  }

  dense(input: tf.Tensor2D, layer: Dense): tf.Tensor2D {
    checkShape(input, [input.shape[0], layer.weight.columns]);
    return this.apply(dense(layer), input, layer.weight.rows);
  }

  layerNorm(input: tf.Tensor2D, norm: Norm): tf.Tensor2D {
    checkShape(input, [input.shape[0], norm.weight.columns]);
    return this.apply(layerNorm(norm, this.encoder.config.layer_norm_eps), input);
  }

  gelu(input: tf.Tensor2D): tf.Tensor2D {
    return this.apply(gelu, input);
  }

  /** It does nothing outside training. */
  dropout(input: tf.Tensor2D, rate = this.encoder.config.hidden_dropout_prob): tf.Tensor2D {
    return this.apply(dropout(rate), input);
  }

  /** BERT's pooler, which its classifiers read: tanh of a dense layer over the [CLS] rows. */
  pooler(cls: tf.Tensor2D): tf.Tensor2D {
    const width = this.encoder.config.hidden_size;
    return tf.tanh(this.dense(cls, this.encoder.weights.dense('pooler.dense', width, width)));
  }

  /** A weight as a tensor, for any operation of tfjs. */
  read<Read extends tf.Tensor = tf.Tensor>(weight: Weight): Read {
    const [output, shape] = [weight.values.slice(), [...weight.shape]];
    if (!this.recording || !this.trains(weight)) return tf.tensor(output, shape) as Read;
    return withGradient(this.recording.anchor, shape, () => ({
      output,
      backward: (above) => {
        const memory = new Activations(this.encoder.device.kernels);
        memory.add(weight.gradient, above);
        memory.free();
        touchAll(weight);
        return new Float32Array(1);
      },
    }));
  }

  private trains(weight: Parameter): boolean {
    return this.recording?.options.trained.has(weight) ?? false;
  }

  private layerStages(layers: readonly Layer[], chunk: EncoderInput[], clsOnly: boolean): Stage[] {
    const { config } = this.encoder;
    return layers.map((layer, place) =>
      layerStage(layer, config, chunk, clsOnly && place === layers.length - 1),
    );
  }

  /** Frozen stages run without dropout, so what they give for an input never changes. */
  private frozenStates(chunk: EncoderInput[], depth: object, stagesOf: (inputs: EncoderInput[]) => Stage[]) {
    const width = this.encoder.config.hidden_size;
    const states = this.recording?.options.frozenStates.get(chunk, depth, (missing) => {
      if (missing.length === 0) return [];
      const output = this.forward(stagesOf(missing), NOTHING);
      return startsOf(missing).map((start, place) =>
        output.slice(start * width, (start + missing[place].ids.length) * width),
      );
    });
    return joinFloats(states ?? []);
  }

  private forward(stages: Stage[], input: Float32Array): Float32Array {
    return new Tape({ device: this.encoder.device, stages, trained: new Set() }, input, { kept: false })
      .output;
  }

  private apply(stage: Stage, input: tf.Tensor2D, width = input.shape[1]): tf.Tensor2D {
    const job = { stages: [stage], input: input.dataSync<'float32'>(), bytes: 0 };
    return this.run([job], [input.shape[0], width], input);
  }

  /** The jobs' outputs, one after another. Their inputs are the parts of `source`, if there is one. */
  private run(jobs: Job[], shape: [number, number], source?: tf.Tensor2D): tf.Tensor2D {
    const { recording } = this;
    if (!recording)
      return tf.tensor2d(joinFloats(jobs.map((job) => this.forward(job.stages, job.input))), shape);
    return tf.customGrad(() => {
      const runs = jobs.map(({ stages, input, bytes }) =>
        recording.run(this.encoder.device, stages, input, bytes),
      );
      return {
        value: tf.tensor2d(joinFloats(runs.map(({ output }) => output)), shape),
        gradFunc(above: tf.Tensor) {
          const values = above.dataSync<'float32'>();
          let end = 0;
          const below = runs.map((run) => run.backward(values.subarray(end, (end += run.output.length))));
          return [tf.scalar(0), ...(source ? [tf.tensor(joinFloats(below), source.shape)] : [])];
        },
      };
    })(recording.anchor, ...(source ? [source] : [])) as tf.Tensor2D;
  }
}

function checkShape({ shape }: tf.Tensor, needed: number[]): void {
  if (shape.join() !== needed.join()) {
    throw new RangeError(`The tensor is [${shape.join(', ')}], but it must be [${needed.join(', ')}].`);
  }
}
