export { adapt, type Adaptation, type AdaptOptions, type Encoders } from './adapt.js';
export type { Probe, RetrievalQuality } from './held-out.js';
