export { BayesianBiLstm, type BayesianBiLstmOptions } from './bayesian-bilstm.js';
export { copyToEncoder, copyToLayer } from './copy-weights.js';
export {
  BayesianEncoder,
  createEmbedding,
  FLAG,
  PADDING,
  predicateTokens,
  readGlove,
  trainGlove,
  UNKNOWN,
  Vocabulary,
  type CountOptions,
  type EmbeddingOptions,
  type EncoderOptions,
  type GloveOptions,
  type SavedVocabulary,
  type TrainingPass,
  type WordVectors,
} from './fused.js';
export { plainBiLstm } from './plain-bilstm.js';
