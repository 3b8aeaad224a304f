import { Trust } from '@kbqa/answerer';

/** What the confidence is worked out from. Stored calibrators depend on the order of `signalsOf`. */
export interface Signs {
  /** The first source's share of the probability, with that of the sections that repeat it. */
  share: number;
  /** The reranker's log odds for its best passage. */
  relevance: number | undefined;
  /** How much of the question its title and that passage have. */
  coverage: number;
  /** The share of the question's terms that the manual never uses. */
  unknown: number;
  /** The reader's probability for a span or a yes. */
  certainty: number;
}

const logOdds = (probability: number): number => Math.log((probability + 0.01) / (1.01 - probability));

export function signalsOf({ share, coverage, unknown, certainty, ...signs }: Signs): number[] {
  // Without a reranker, shared words stand in for its opinion.
  const relevance = signs.relevance === undefined ? 4 * (coverage - 0.5) : signs.relevance / 4;
  return [
    // The only section near a question always has a large share, whether or not it answers.
    logOdds(Math.min(share, 0.95)),
    // Below zero the relevance says whether the topic is there at all, and above it little more.
    Math.min(relevance, 0),
    Math.max(relevance, 0),
    coverage,
    unknown,
    Math.log(certainty),
  ];
}

/** A reader at 0.5 cuts the odds to about a third. This weight is chosen, as the sets below have hardly any spans. */
const CERTAINTY_WEIGHT = 1.5;

/** The confidence before any labelled question. `tools/benchmarks/manual-prior.ts` fits these. */
export const priorTrust = (hasReranker: boolean): Trust =>
  Trust.uncalibrated(
    hasReranker
      ? { coefficients: [0.87, 0.89, 0.77, 1.65, -0.62, CERTAINTY_WEIGHT], intercept: -2.97 }
      : { coefficients: [1.17, 0.65, 0.38, 0.26, -0.71, CERTAINTY_WEIGHT], intercept: -0.89 },
  );
