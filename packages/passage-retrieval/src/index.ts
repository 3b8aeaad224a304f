export { Bm25, type Postings, type Query } from './bm25.js';
export { splitQuestion } from './compound.js';
export type { IndexFiles } from './index-files.js';
export type { Encoder, Listeners, Models, Reranker } from './models.js';
export { sentencesOf, splitPassages, withTitle, type Section } from './passages.js';
export type { Hit, ScoredPassage } from './ranking.js';
export {
  Retriever,
  type BuildOptions,
  type Finding,
  type RetrieverOptions,
  type SearchOptions,
} from './retriever.js';
export { termsOf } from './terms.js';
export type { Match } from './top.js';
export { VectorIndex } from './vector-index.js';
