export { accountOf, type Account } from './account.js';
export {
  createCandidateGenerator,
  type Candidate,
  type CandidateGenerator,
  type CandidateOptions,
} from './candidate-generator.js';
export { closestSpan, nGrams, type ClosestSpan } from './closest-span.js';
export { spread } from './crowds.js';
export { FEATURE_GROUPS, featureNames, type FeatureGroup } from './features.js';
export { exactMentions, findMentions, plausibility, type MentionOptions } from './mention-finder.js';
export type { Match, Mention, NamedMention } from './mention.js';
export { PathInventory } from './path-inventory.js';
export type { Glossary } from './phrasebook.js';
export { isRuledOut } from './priors.js';
export { QuestionReader, type CandidateSet, type ReaderOptions } from './question-reader.js';
export {
  contextOf,
  FLAG,
  offsetsOf,
  overlaps,
  parseQuestion,
  textOf,
  type Question,
  type Span,
} from './question.js';
export { sight } from './sighting.js';
export { TypicalSteps } from './typical-steps.js';
export { Usage, type Sighting } from './usage.js';
export type { WordAccounts } from './word-accounts.js';
export { isPair, labelFromAnswers, type LabelOptions } from './label-from-answers.js';
export { givesAnswers } from './path-search.js';
