export { Factorisation } from './factorisation.js';
export type { Sequences } from './forest.js';
export { createKernels, Kernels } from './kernels.js';
export { LstmCell, type LstmShape } from './lstm-cell.js';
export { LstmSampler, type SamplerOptions } from './lstm-sampler.js';
export { LstmTape } from './lstm-tape.js';
export type { AdamStep, SgdStep } from './optimisers.js';
export type { Parameter } from './parameter.js';
export type { DotsShape, MatmulShape } from './products.js';
