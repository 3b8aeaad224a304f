import { InputError } from '@kbqa/kb-index';
import { yieldToEventLoop, type FitResult } from '@kbqa/training';
import * as tf from '@tensorflow/tfjs-core';
import { crossEntropy, softmax } from './cross-entropy.js';
import type { Encoder, Listeners } from './encoder.js';
import type { Pass } from './pass.js';
import { addMarks, markedRelations, zeroUnmarked } from './relation-marks.js';
import { labelsOf, type LabelledPair, type Pair } from './sentence-bert.js';
import { sentenceTree, type KnowledgeOptions } from './sentence-tree.js';
import type { EncoderInput } from './tokenizer.js';
import { train, type TrainOptions } from './train.js';

export interface Classified {
  label: string;
  probability: number;
}

export interface JudgedPassage {
  question: string;
  passage: string;
  relevant: boolean;
}

const HEAD = 'classifier';
const TREES_BETWEEN_YIELDS = 200;

/** K-BERT over a pair of texts, with the head of transformers' BertForSequenceClassification. */
export class KBert {
  constructor(
    readonly encoder: Encoder,
    private readonly knowledge: KnowledgeOptions = {},
  ) {}

  /** The labels of the head's outputs. There are none until it is trained, unless the checkpoint has one. */
  get labels(): string[] {
    const names = this.encoder.config.id2label as Record<number, string> | undefined;
    const [length = 0] = this.encoder.weights.shapeOf(`${HEAD}.weight`) ?? [];
    return Array.from({ length }, (_, output) => names?.[output] ?? `LABEL_${output}`);
  }

  async classify(pairs: readonly Pair[], listeners?: Listeners): Promise<Classified[]> {
    const { labels } = this;
    if (labels.length < 2)
      throw new InputError('The checkpoint is no classifier. Call trainClassifier first.');
    return (await this.infer(pairs, listeners)).map(softmax).map((probabilities) => {
      const probability = Math.max(...probabilities);
      return { label: labels[probabilities.indexOf(probability)], probability };
    });
  }

  /** The log odds that each passage answers the question. */
  async score(question: string, passages: readonly string[], listeners?: Listeners): Promise<number[]> {
    if (this.labels.length !== 1) {
      throw new InputError(
        'The checkpoint is no reranker. Give one such as cross-encoder/ms-marco-MiniLM-L6-v2, or train it first.',
      );
    }
    const pairs = passages.map((second) => ({ first: question, second }));
    return (await this.infer(pairs, listeners)).map(([logit]) => logit);
  }

  /** A head that lacks one of the labels is replaced. */
  async trainClassifier(pairs: readonly LabelledPair[], options: TrainOptions = {}): Promise<FitResult> {
    const known = this.labels;
    if (pairs.some(({ label }) => !known.includes(label))) this.replaceHead(labelsOf(pairs));
    const { labels } = this;
    const targets = pairs.map(({ label }) => labels.indexOf(label));
    return this.fit(pairs, targets, options, (logits) => logits);
  }

  /** A head with several outputs is replaced. */
  async trainReranker(judged: readonly JudgedPassage[], options: TrainOptions = {}): Promise<FitResult> {
    if (this.labels.length !== 1) this.replaceHead(['relevant']);
    const pairs = judged.map(({ question, passage }) => ({ first: question, second: passage }));
    const targets = judged.map(({ relevant }) => Number(relevant));
    // A softmax over 0 and the logit is its sigmoid.
    return this.fit(pairs, targets, options, (logits) =>
      tf.concat([tf.zeros<tf.Rank.R2>(logits.shape), logits], 1),
    );
  }

  private async fit(
    pairs: readonly Pair[],
    targets: readonly number[],
    options: TrainOptions,
    toClasses: (logits: tf.Tensor2D) => tf.Tensor2D,
  ): Promise<FitResult> {
    const { encoder } = this;
    const { relations, marks = true } = this.knowledge;
    if (marks && relations && markedRelations(encoder).length === 0)
      addMarks(encoder, [...new Set(relations.map(({ wording }) => wording))]);
    const trees = await this.treesOf(pairs, options.signal);
    this.head();
    return train(encoder, {
      ...options,
      examples: [...trees.keys()],
      microBatchSize: 32,
      loss: (batch, pass) => {
        const [inputs, classes] = [batch.map((place) => trees[place]), batch.map((place) => targets[place])];
        return crossEntropy(toClasses(this.logits(inputs, pass)), classes);
      },
    }).finally(() => zeroUnmarked(encoder));
  }

  private async infer(pairs: readonly Pair[], listeners: Listeners = {}): Promise<Float32Array[]> {
    const trees = await this.treesOf(pairs, listeners.signal);
    return this.encoder.inferRows(trees, (chunk, pass) => this.logits(chunk, pass), listeners);
  }

  private async treesOf(pairs: readonly Pair[], signal?: AbortSignal): Promise<EncoderInput[]> {
    const trees: EncoderInput[] = [];
    for (const { first, second } of pairs) {
      signal?.throwIfAborted();
      const count = trees.push(sentenceTree(this.encoder, first, second, this.knowledge));
      if (count % TREES_BETWEEN_YIELDS === 0) await yieldToEventLoop();
    }
    return trees;
  }

  private logits(inputs: EncoderInput[], pass: Pass): tf.Tensor2D {
    return pass.dense(pass.dropout(pass.pooler(pass.encode(inputs, { clsOnly: true }))), this.head());
  }

  /** Asking for the weights also puts them among those that train. */
  private head(outputs = this.labels.length) {
    const { weights, config } = this.encoder;
    weights.dense('pooler.dense', config.hidden_size, config.hidden_size, 'random');
    return weights.dense(HEAD, outputs, config.hidden_size, 'random');
  }

  private replaceHead(labels: string[]): void {
    this.encoder.weights.remove(`${HEAD}.`);
    this.head(labels.length);
    Object.assign(this.encoder.config, {
      architectures: ['BertForSequenceClassification'],
      id2label: { ...labels },
      label2id: Object.fromEntries(labels.map((label, output) => [label, output])),
    });
  }
}
