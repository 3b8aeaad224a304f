import type { Random } from '@kbqa/training';
import type * as tf from '@tensorflow/tfjs-core';
import { crossEntropy } from './cross-entropy.js';
import type { Encoder } from './encoder.js';
import type { Pass } from './pass.js';
import { takeRows } from './row-operations.js';
import { joinFloats } from './rows.js';
import type { Dense, Norm } from './weight-store.js';

const NAME = 'masked_words';
const PUBLISHED = 'cls.predictions.transform';

/**
 * A head that predicts masked word pieces, for as long as pre-training lasts. It chooses among the pieces of
 * the training text only, which for a manual is a small part of the vocabulary and so of the work.
 */
export class MaskedWords {
  private readonly pieces: number[];
  private readonly columns: Map<number, number>;
  private readonly transform: Dense;
  private readonly norm: Norm;
  private readonly decoder: Dense;

  /** `ids` are all the pieces of the training text, repeats included. */
  constructor(
    private readonly encoder: Encoder,
    ids: Iterable<number>,
  ) {
    const { weights, config, embeddings } = encoder;
    const width = config.hidden_size;
    const counts = new Map<number, number>();
    for (const id of ids) counts.set(id, (counts.get(id) ?? 0) + 1);
    if (counts.size === 0) throw new RangeError('There are no words to mask. Give some text.');
    this.pieces = [...counts.keys()];
    this.columns = new Map(this.pieces.map((id, column) => [id, column]));

    // A new head starts out guessing the commoner pieces, and those whose embedding is near the hidden state.
    const identity = new Float32Array(width * width).map((_, at) => Number(at % (width + 1) === 0));
    const rows = this.pieces.map((id) => embeddings.words.values.subarray(id * width, (id + 1) * width));
    const published = weights.shapeOf(`${PUBLISHED}.dense.weight`);
    this.transform = weights.dense(`${published ? PUBLISHED : NAME}.dense`, width, width, identity);
    this.norm = weights.norm(`${published ? PUBLISHED : NAME}.LayerNorm`, width, { create: true });
    this.decoder = weights.dense(`${NAME}.decoder`, rows.length, width, joinFloats(rows));
    this.decoder.bias?.values.set([...counts.values()].map(Math.log));
  }

  /** BERT's corruption of a chosen piece: [MASK] 80% of the time, another piece 10%, and itself 10%. */
  corrupt(id: number, random: Random): number {
    const draw = random.next();
    return draw < 0.8 ? this.encoder.tokenizer.idOf('[MASK]') : draw < 0.9 ? random.pick(this.pieces) : id;
  }

  /** The summed cross-entropy of the true `ids`, which is computed at these `rows` of the hidden states only. */
  loss(pass: Pass, hidden: tf.Tensor2D, rows: readonly number[], ids: readonly number[]): tf.Scalar {
    const states = pass.layerNorm(pass.gelu(pass.dense(takeRows(hidden, rows), this.transform)), this.norm);
    const targets = ids.map((id) => this.columns.get(id) ?? NaN);
    return crossEntropy(pass.dense(states, this.decoder), targets);
  }

  /** Takes the head out of the encoder again. */
  dispose(): void {
    this.encoder.weights.remove(NAME);
  }
}
