export type { CheckpointStore } from './checkpoint.js';
export { yieldToEventLoop } from './event-loop.js';
export type { FitOptions, FitProgress } from './fit-options.js';
export { fit, type FitResult } from './fit.js';
export type { EpochRecord } from './history.js';
export type { OptimiserKernels, OptimiserSettings, TrainedParameter } from './optimiser.js';
export { createRandom, deriveSeed, type Random } from './random.js';
export {
  bytesOf,
  floatsOf,
  packTensors,
  readMetadata,
  readTensors,
  type StoredTensor,
} from './safetensors.js';
export { packWeights, unpackWeights, viewWeights, type Weights } from './weights.js';
