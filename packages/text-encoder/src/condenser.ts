import type { FitResult, Random } from '@kbqa/training';
import * as tf from '@tensorflow/tfjs-core';
import { crossEntropy } from './cross-entropy.js';
import { COSINE_SCALE } from './dpr.js';
import type { Encoder } from './encoder.js';
import { layerOf, weightsOf, type Layer } from './layer.js';
import { MaskedWords } from './masked-words.js';
import type { Pass } from './pass.js';
import { poolRows, takeRows, toUnitLength } from './row-operations.js';
import { rowsOf, startsOf } from './rows.js';
import { train, type TrainOptions } from './train.js';

export interface CondenserOptions extends TrainOptions {
  /** The rest are the late layers. The default is half of all. */
  earlyLayers?: number;
  /** The default is 2. */
  headLayers?: number;
  /** The most word pieces in a span. The default is 64. */
  spanTokens?: number;
  /** The default is 0.15. */
  maskedShare?: number;
  /** Multiplies the masked-word loss. The default is 1. */
  maskedWeight?: number;
  /** Epochs that train the new head alone first, so that its noise does not reach the encoder. The default is 1. */
  headEpochs?: number;
}

const HEAD = 'condenser';

/** Condenser: a head must fill in masked words from the early layers and one vector of the late ones. */
export const trainCondenser = (encoder: Encoder, texts: readonly string[], options: CondenserOptions = {}) =>
  pretrain(encoder, texts, 1, options);

/** coCondenser: Condenser on two spans of each text, whose vectors must also find each other in the batch. */
export const trainCoCondenser = (
  encoder: Encoder,
  texts: readonly string[],
  options: CondenserOptions = {},
) => pretrain(encoder, texts, 2, options);

async function pretrain(
  encoder: Encoder,
  texts: readonly string[],
  spansPerText: 1 | 2,
  options: CondenserOptions,
): Promise<FitResult> {
  const { layers, tokenizer } = encoder;
  const {
    earlyLayers = layers.length >> 1,
    headLayers = 2,
    spanTokens = 64,
    headEpochs = 1,
    epochs = 1,
  } = options;
  const { maskedShare = 0.15, maskedWeight = 1, onProgress, signal } = options;
  if (!layers[earlyLayers]) throw new RangeError(`earlyLayers must be from 0 to ${layers.length - 1}.`);
  // A repeated text would be its own negative.
  const examples = [...new Set(texts)].map((text) => tokenizer.ids(text)).filter((ids) => ids.length > 0);
  const words = new MaskedWords(encoder, examples.flat());
  const late = layers.slice(earlyLayers);
  const head = Array.from({ length: headLayers }, (_, place) =>
    copyOf(encoder, late[place % late.length], place),
  );

  const drawSpan = (text: number[], random: Random) => {
    const length = Math.min(spanTokens, encoder.maxTokens - 2, Math.ceil(text.length / spansPerText));
    const start = random.integer(text.length - length + 1);
    const ids = [tokenizer.cls, ...text.slice(start, start + length), tokenizer.sep];
    const places = random.shuffle(Array.from({ length }, (_, place) => place + 1));
    const masked = places
      .slice(0, Math.ceil(maskedShare * length))
      .map((place) => ({ place, id: ids[place] }));
    for (const { place, id } of masked) ids[place] = words.corrupt(id, random);
    return { ids, masked };
  };

  const lossOf = (headOnly: boolean) => (batch: number[][], pass: Pass, random: Random) => {
    const spans = batch.flatMap((text) => Array.from({ length: spansPerText }, () => drawSpan(text, random)));
    const [starts, rows] = [startsOf(spans), rowsOf(spans)];
    const early = pass.encode(spans, { layers: earlyLayers });
    const vectors =
      encoder.pooling === 'cls'
        ? pass.transform(early, spans, late, true)
        : poolRows(pass.transform(early, spans, late), rows, encoder.pooling);

    // The head reads each span's late vector in the place of [CLS], and the early states of all other tokens.
    const sources = rows.flatMap((own, span) => own.with(0, early.shape[0] + span));
    const joined = takeRows(tf.concat([early, vectors]), sources);
    const hidden = pass.transform(
      headOnly ? tf.tensor2d(joined.dataSync(), joined.shape) : joined,
      spans,
      head,
    );
    const places = spans.flatMap(({ masked }, span) => masked.map(({ place }) => starts[span] + place));
    const ids = spans.flatMap(({ masked }) => masked.map(({ id }) => id));
    const share = (maskedWeight * batch.length) / Math.max(ids.length, 1);
    const maskedLoss = tf.mul<tf.Scalar>(words.loss(pass, hidden, places, ids), share);
    return spansPerText === 1 || headOnly
      ? maskedLoss
      : tf.add<tf.Scalar>(maskedLoss, contrastiveLoss(vectors));
  };

  const reportAfter = (earlier: number): TrainOptions['onProgress'] => {
    const all = { epochs: headEpochs + epochs, total: (headEpochs + epochs) * examples.length };
    return ({ epoch, done, ...rest }) =>
      onProgress?.({ ...rest, ...all, epoch: earlier + epoch, done: earlier * examples.length + done });
  };
  try {
    if (headEpochs > 0) {
      const old = new Set(encoder.weights.inUse.filter(({ isNew }) => !isNew).map(({ name }) => name));
      const { newRate, seed, activationMegabytes } = options;
      await train(encoder, {
        ...{ examples, newRate, seed, activationMegabytes, signal, onProgress: reportAfter(0) },
        ...{ epochs: headEpochs, batchSize: 8, frozen: (name) => old.has(name), loss: lossOf(true) },
      });
    }
    return await train(encoder, {
      ...options,
      examples,
      loss: lossOf(false),
      onProgress: reportAfter(headEpochs),
    });
  } finally {
    words.dispose();
    encoder.weights.remove(HEAD);
  }
}

/** Rows 2i and 2i + 1 are the spans of one text. It gives the sum over the texts of their spans' mean loss. */
function contrastiveLoss(vectors: tf.Tensor2D): tf.Scalar {
  const units = toUnitLength(vectors);
  const spans = Array.from({ length: vectors.shape[0] }, (_, span) => span);
  const [partners, selves] = [spans.map((span) => span ^ 1), spans.map((span) => [span])];
  const logits = tf.mul<tf.Tensor2D>(tf.matMul(units, units, false, true), COSINE_SCALE);
  return tf.div(crossEntropy(logits, partners, selves), 2);
}

/** A head layer starts as a late layer, which knows how to read the early states already. */
function copyOf({ weights, config }: Encoder, original: Layer, place: number): Layer {
  const layer = layerOf(weights, config, `${HEAD}.${place}`, { create: true });
  const originals = weightsOf(original);
  weightsOf(layer).forEach(({ values }, at) => values.set(originals[at].values));
  return layer;
}
