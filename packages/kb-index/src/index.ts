export type { Changes } from './changes.js';
export { entityOf } from './entity-of.js';
export { LANGUAGE_STRING, XSD, XSD_STRING, type Fact, type Literal, type Names } from './fact.js';
export { IndexBuilder } from './index-builder.js';
export { InputError } from './input-error.js';
export { KbIndex } from './kb-index.js';
export type {
  Awaitable,
  Entity,
  KnowledgeBase,
  Page,
  PageRange,
  Predicate,
  Query,
  Value,
  ValueKind,
} from './knowledge-base.js';
export { labelOf } from './label-of.js';
export { isLabelledAs, shouldBeDeclined, type LabelledQuestion } from './labelled-question.js';
export { NameIndex, type Name, type NameSpan, type NumberView } from './name-index.js';
export { describes, invert, isInverse, pathKey, predicateOf, type Path } from './path.js';
export type { PredicateDescription } from './predicate-description.js';
export { iriOf, isIri, writeTerm, type Term } from './rdf-term.js';
export { restrictTo } from './restricted.js';
export { pathPattern, writeSparql } from './sparql.js';
export { tokenize, words, type Token } from './tokenize.js';
export { suggestNames } from './suggest-names.js';
