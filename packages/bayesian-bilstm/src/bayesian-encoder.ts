import {
  LstmCell,
  LstmSampler,
  LstmTape,
  type Kernels,
  type Parameter,
  type Sequences,
} from '@kbqa/simd-kernels';
import { checkKeep, fillMask, weightSamples, type Dropout } from './dropout.js';
import { DIRECTIONS, initialWeights } from './initial-weights.js';
import { randomFor } from './random.js';

export interface EncoderOptions {
  /** Starts the names of the parameters. */
  name: string;
  units: number;
  /** The share of units that dropout keeps. */
  keep: number;
  /** Decides the first weights and every weight sample. Give each encoder of a model its own. */
  seed: number;
  /** The most cache memory for each weight sample in use. The default is 3 MiB, and 0 turns caching off. */
  cacheBytesPerSample?: number;
  /** With 16, answering uses integer products: quicker, and good to about four digits. Training always uses 32. */
  precision?: 16 | 32;
  /** Gives both states at every token, in place of the final ones: each result has a row for each token in turn. */
  everyStep?: boolean;
}

export interface TrainingPass {
  /** As [sequence, size]. */
  vectors: Float32Array;
  /** Adds to the gradients of the encoder and the embedding, and frees the tape. */
  backward(gradient: Float32Array): void;
  /** Frees the tape of a pass that gets no `backward`. */
  dispose(): void;
}

/** The ranges of samples that were used last keep their caches, up to this many samples in all. */
const CACHED_SAMPLES = 48;

/** The Bayesian BiLSTM on the fused kernels: from sequences of token ids to their two final states. */
export class BayesianEncoder {
  /** Without the embedding, which encoders may share. */
  readonly parameters: Parameter[];
  readonly size: number;
  private readonly cells: LstmCell[];
  private readonly dropout: Dropout;
  private readonly cacheBytesPerSample: number;
  private readonly precision: 16 | 32;
  private readonly outputs: { everyStep: boolean };
  private readonly samplers = new Map<string, { sampler: LstmSampler; samples: number }>();

  constructor(
    kernels: Kernels,
    readonly embedding: Parameter,
    {
      name,
      units,
      keep,
      seed,
      cacheBytesPerSample = 3 * 2 ** 20,
      precision = 32,
      everyStep = false,
    }: EncoderOptions,
  ) {
    const dimension = embedding.columns;
    this.dropout = { dimension, units, keep: checkKeep(keep), seed };
    this.cacheBytesPerSample = cacheBytesPerSample;
    this.precision = precision;
    this.outputs = { everyStep };
    this.size = 2 * units;
    this.cells = DIRECTIONS.map(
      (direction) =>
        new LstmCell(kernels, `${name}/${direction}`, {
          dimension,
          units,
          reversed: direction === 'backward',
        }),
    );
    this.parameters = this.cells.flatMap((cell) => cell.parameters);
    initialWeights(dimension, units, seed).forEach(({ values }, index) =>
      this.parameters[index].values.set(values),
    );
  }

  /** Gives [sequence, sample, size] under the weight samples that start at `from` (equations 7 and 8). */
  encode(sequences: Sequences, { samples, from = 0 }: { samples: number; from?: number }): Float32Array {
    if (!Number.isInteger(samples) || samples < 1 || !Number.isInteger(from) || from < 0) {
      throw new RangeError(
        `samples counts from 1 and from counts from 0, but they are ${samples} and ${from}.`,
      );
    }
    return this.sampler(this.dropout.keep, from, samples).read(sequences, this.outputs);
  }

  /** Gives [sequence, size] with no dropout. */
  encodeMean(sequences: Sequences): Float32Array {
    return this.sampler(1, 0, 1).read(sequences, this.outputs);
  }

  /** A training pass. All sequences have one input mask, so that they share their work, and each its own output mask. */
  forward(sequences: Sequences, seed: number): TrainingPass {
    const { embedding } = this;
    const { dimension, keep } = this.dropout;
    const random = randomFor(this.dropout.seed, 'training', seed);
    const inputMask = fillMask(new Float32Array(dimension), keep, random);
    const masks = fillMask(new Float32Array(sequences.length * this.size), keep, random);
    const outputMasks = this.outputs.everyStep ? forEachToken(masks, sequences, this.size) : masks;

    const { tokens, renumbered } = distinctTokens(sequences, embedding.rows);
    const inputs = new Float32Array(tokens.length * dimension);
    const { values } = embedding;
    tokens.forEach((token, row) => {
      for (let at = 0; at < dimension; at++)
        inputs[row * dimension + at] = values[token * dimension + at] * inputMask[at];
    });
    const tape = new LstmTape(this.cells, inputs, renumbered, this.outputs);
    return {
      vectors: multiplied(tape.outputs, outputMasks),
      backward(gradient) {
        const inputGradient = tape.backward(multiplied(gradient, outputMasks));
        const sums = embedding.gradient;
        tokens.forEach((token, row) => {
          embedding.touchedRows?.add(token);
          for (let at = 0; at < dimension; at++)
            sums[token * dimension + at] += inputGradient[row * dimension + at] * inputMask[at];
        });
      },
      dispose: () => tape.dispose(),
    };
  }

  /** Call this after writing to the `values` of a parameter or of the embedding. Optimiser steps need no call. */
  refresh(): void {
    for (const parameter of [this.embedding, ...this.parameters]) parameter.version++;
  }

  /** Frees all but the embedding. */
  dispose(): void {
    for (const { sampler } of this.samplers.values()) sampler.dispose();
    this.samplers.clear();
    for (const cell of this.cells) cell.dispose();
  }

  private sampler(keep: number, from: number, samples: number): LstmSampler {
    const key = `${keep} ${from} ${samples}`;
    const known = this.samplers.get(key);
    this.samplers.delete(key);
    if (!known) this.makeRoom(samples);
    const sampler =
      known?.sampler ??
      new LstmSampler(this.cells, this.embedding, {
        samples,
        ...weightSamples({ ...this.dropout, keep }, from, samples),
        cacheBytes: Math.min(samples, CACHED_SAMPLES) * this.cacheBytesPerSample,
        precision: this.precision,
      });
    this.samplers.set(key, known ?? { sampler, samples });
    return sampler;
  }

  private makeRoom(samples: number): void {
    let total = samples;
    for (const [key, kept] of [...this.samplers].reverse()) {
      total += kept.samples;
      if (total <= CACHED_SAMPLES) continue;
      kept.sampler.dispose();
      this.samplers.delete(key);
    }
  }
}

function multiplied(values: Float32Array, masks: Float32Array): Float32Array {
  const products = new Float32Array(values.length);
  for (let at = 0; at < values.length; at++) products[at] = values[at] * masks[at];
  return products;
}

/** A sequence keeps its mask at every step, as a weight sample does. */
function forEachToken(masks: Float32Array, sequences: Sequences, size: number): Float32Array {
  const repeated = new Float32Array(sequences.reduce((sum, { length }) => sum + length, 0) * size);
  let row = 0;
  sequences.forEach(({ length }, at) => {
    const mask = masks.subarray(at * size, (at + 1) * size);
    for (let step = 0; step < length; step++) repeated.set(mask, size * row++);
  });
  return repeated;
}

/** The tokens that occur, and the sequences as places in that list. */
function distinctTokens(sequences: Sequences, size: number): { tokens: number[]; renumbered: number[][] } {
  const places = new Map<number, number>();
  const renumbered = sequences.map((sequence) => {
    const rows: number[] = [];
    for (let at = 0; at < sequence.length; at++) {
      const token = sequence[at];
      if (token >>> 0 !== token || token >= size)
        throw new RangeError(`The embedding has ${size} rows, so it has no row ${token}.`);
      if (!places.has(token)) places.set(token, places.size);
      rows.push(places.get(token) as number);
    }
    return rows;
  });
  return { tokens: [...places.keys()], renumbered };
}
