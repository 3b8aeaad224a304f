export { BayesianEncoder, type EncoderOptions, type TrainingPass } from './bayesian-encoder.js';
export { createEmbedding, type EmbeddingOptions } from './embedding.js';
export { predicateTokens } from './predicate-tokens.js';
export { readGlove, type WordVectors } from './read-glove.js';
export { trainGlove, type GloveOptions } from './train-glove.js';
export { FLAG, PADDING, UNKNOWN, Vocabulary, type CountOptions, type SavedVocabulary } from './vocabulary.js';
