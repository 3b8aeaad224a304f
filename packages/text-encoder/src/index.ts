export type { BranchOptions, Relation } from './branches.js';
export { trainCoCondenser, trainCondenser, type CondenserOptions } from './condenser.js';
export type { BertConfig } from './config.js';
export { crossEntropy } from './cross-entropy.js';
export type { Backend } from './device.js';
export { trainDpr, type DprExample, type DprOptions } from './dpr.js';
export { Encoder, openEncoder, type EncoderOptions, type Listeners } from './encoder.js';
export type { CheckpointFiles } from './files.js';
export { KBert, type Classified, type JudgedPassage } from './k-bert.js';
export type { Layer } from './layer.js';
export { MaskedWords } from './masked-words.js';
export type { EncodeOptions, Pass } from './pass.js';
export type { Pooling } from './pooling.js';
export { randomCheckpoint } from './random-checkpoint.js';
export { poolRows, takeRows } from './row-operations.js';
export { startsOf } from './rows.js';
export {
  trainClassification,
  trainRegression,
  trainTriplets,
  type LabelledPair,
  type Pair,
  type ScoredPair,
  type SentenceBertOptions,
  type Triplet,
} from './sentence-bert.js';
export { sentenceTree, type KnowledgeOptions } from './sentence-tree.js';
export type { EncoderInput, Tokenizer } from './tokenizer.js';
export { backpropagate, train, type Objective, type TrainOptions } from './train.js';
export type { Dense, Norm, Start, Weight, WeightStore } from './weight-store.js';
