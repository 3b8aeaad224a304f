export { encoderNameOf } from './adviser-files.js';
export { openAdviser, trainAdviser, type Adviser, type OpenOptions } from './adviser.js';
export type { Syllabus } from './prototypes.js';
export { loadEncoder, type LoadOptions, type SentenceEncoder } from './sentence-encoder.js';
