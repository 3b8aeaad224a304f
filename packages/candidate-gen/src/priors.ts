import type { Entity } from '@kbqa/kb-index';
import { isStrayDescription } from './account.js';
import type { Candidate } from './candidate-generator.js';
import type { Mention } from './mention.js';
import type { WordAccounts } from './word-accounts.js';

/** A log prior that no score overcomes. */
const RULED_OUT = -100;
/** Features shift a prior by far less than half of that. */
export const isRuledOut = (prior: number): boolean => prior < RULED_OUT / 2;

/** Where training starts from. The encoders soon fit a small set by themselves, and leave these too weak. */
const KNOWN_WEIGHTS = {
  spelledOtherwise: -2,
  namesakeTypeNamed: -3,
  extraSteps: -1,
  idleStep: -3,
  unexplained: -2,
  typo: -2,
  partial: -2,
  nameLikeOutside: -3,
  casedOtherwise: -1,
  timesTrained: 3,
};

export interface PriorSources {
  /** The candidates' feature rows, and the names of their columns. */
  features: Float32Array;
  columns: readonly string[];
  facts: ReadonlyMap<Entity, number>;
  factCountPrior: number;
}

/** Each candidate's log prior: the part of its score that is not learned. */
export function priorsOf(
  candidates: readonly Candidate[],
  accounts: WordAccounts,
  sources: PriorSources,
): number[] {
  const { features, columns, facts, factCountPrior } = sources;
  const priors: number[] = candidates.map((candidate) =>
    isStrayDescription(candidate, accounts) ? RULED_OUT : 0,
  );
  for (const [name, weight] of Object.entries(KNOWN_WEIGHTS)) {
    const column = columns.indexOf(name);
    if (column !== -1)
      priors.forEach((_, row) => (priors[row] += weight * features[row * columns.length + column]));
  }
  if (factCountPrior === 0) return priors;

  // The best-known entity of each mention loses nothing, so the prior only chooses between namesakes.
  const logFacts = candidates.map(({ entity }) => Math.log1p(facts.get(entity) ?? 0));
  const most = new Map<Mention, number>();
  candidates.forEach(({ mention }, at) => most.set(mention, Math.max(most.get(mention) ?? 0, logFacts[at])));
  return candidates.map(
    ({ mention }, at) => priors[at] + factCountPrior * (logFacts[at] - (most.get(mention) ?? 0)),
  );
}
