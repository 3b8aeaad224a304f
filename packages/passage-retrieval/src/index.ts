export { Bm25, type Query } from './bm25.js';
export { sentencesOf, splitPassages, withTitle, type Section } from './passages.js';
export { isFraming, termsOf } from './terms.js';
export type { Match } from './top.js';
export { VectorIndex } from './vector-index.js';
