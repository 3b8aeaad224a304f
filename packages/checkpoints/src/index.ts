export { loadCrossEncoder } from './cross-encoder.js';
export { loadEmbedder } from './embedder.js';
export { fetchCheckpoint, readCheckpoint } from './fetch-checkpoint.js';
export type {
  CheckpointSource,
  CrossEncoder,
  Embedder,
  Listeners,
  LoadOptions,
  Span,
  SpanReader,
  TextToText,
} from './models.js';
export { loadSpanReader } from './span-reader.js';
export { loadTextToText } from './text-to-text.js';
