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
