import type { FitResult } from '@kbqa/training';
import * as tf from '@tensorflow/tfjs-core';
import { crossEntropy } from './cross-entropy.js';
import type { Encoder } from './encoder.js';
import type { Pass } from './pass.js';
import type { Pooling } from './pooling.js';
import { toUnitLength } from './row-operations.js';
import { train, type TrainOptions } from './train.js';

export interface Pair {
  first: string;
  second: string;
}

export interface ScoredPair extends Pair {
  /** The cosine that the two vectors should have, usually from 0 to 1. */
  score: number;
}

export interface LabelledPair extends Pair {
  label: string;
}

export interface Triplet {
  anchor: string;
  positive: string;
  negative: string;
}

export interface SentenceBertOptions extends TrainOptions {
  /** Becomes the encoder's own, which is the default. */
  pooling?: Pooling;
}

const HEAD = 'sentence_classifier';

/** Sentence-BERT's regression objective: the squared error of cos(u, v). */
export async function trainRegression(
  encoder: Encoder,
  pairs: readonly ScoredPair[],
  options: SentenceBertOptions = {},
): Promise<FitResult> {
  const faulty = pairs.find(({ score }) => !(Math.abs(score) <= 1));
  if (faulty)
    throw new RangeError(`A score is a cosine, but one is ${faulty.score}. Scale them to lie from 0 to 1.`);
  return trainSiamese(encoder, pairs, ['first', 'second'], options, ([u, v], batch) => {
    const cosines = tf.sum(tf.mul(toUnitLength(u), toUnitLength(v)), 1);
    const scores = batch.map(({ score }) => score);
    return tf.sum(tf.squaredDifference(cosines, scores));
  });
}

/** The classification objective: softmax(W·(u, v, |u − v|)). W serves only in training, and is not kept. */
export async function trainClassification(
  encoder: Encoder,
  pairs: readonly LabelledPair[],
  options: SentenceBertOptions = {},
): Promise<FitResult> {
  const labels = labelsOf(pairs);
  const head = encoder.weights.dense(HEAD, labels.length, 3 * encoder.config.hidden_size, 'random');
  try {
    return await trainSiamese(encoder, pairs, ['first', 'second'], options, ([u, v], batch, pass) => {
      const features = tf.concat2d([u, v, tf.abs(tf.sub<tf.Tensor2D>(u, v))], 1);
      const targets = batch.map(({ label }) => labels.indexOf(label));
      return crossEntropy(pass.dense(features, head), targets);
    });
  } finally {
    encoder.weights.remove(HEAD);
  }
}

/** The triplet objective: max(‖a − p‖ − ‖a − n‖ + margin, 0). The default margin is 1. */
export function trainTriplets(
  encoder: Encoder,
  triplets: readonly Triplet[],
  { margin = 1, ...options }: SentenceBertOptions & { margin?: number } = {},
): Promise<FitResult> {
  // The root has no gradient at 0.
  const distance = (u: tf.Tensor, v: tf.Tensor) =>
    tf.sqrt(tf.add(tf.sum(tf.squaredDifference(u, v), 1), 1e-12));
  return trainSiamese(encoder, triplets, ['anchor', 'positive', 'negative'], options, ([a, p, n]) =>
    tf.sum(tf.relu(tf.add(tf.sub(distance(a, p), distance(a, n)), margin))),
  );
}

export function labelsOf(pairs: readonly LabelledPair[]): string[] {
  const labels = [...new Set(pairs.map(({ label }) => label))].sort();
  if (labels.length < 2) throw new RangeError('A classifier needs examples of at least two labels.');
  return labels;
}

/** All of a batch's sentences go through the one encoder together. `loss` gets the vectors of each field. */
function trainSiamese<Field extends string, Example extends Record<Field, string>>(
  encoder: Encoder,
  examples: readonly Example[],
  fields: readonly Field[],
  options: SentenceBertOptions,
  loss: (vectors: tf.Tensor2D[], batch: Example[], pass: Pass) => tf.Scalar,
): Promise<FitResult> {
  encoder.pooling = options.pooling ?? encoder.pooling;
  const inputOf = encoder.rememberInputs();
  return train(encoder, {
    ...options,
    examples,
    loss(batch, pass) {
      const vectors = pass.vectors(
        fields.flatMap((field) => batch.map((example) => inputOf(example[field]))),
      );
      return loss(tf.split(vectors, fields.length), batch, pass);
    },
  });
}
