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

export const signalsOf = ({ share, relevance = 0, coverage, unknown, certainty }: Signs): number[] => [
  logOdds(share),
  // Below zero the reranker says whether the topic is there at all, and above it little more.
  Math.min(relevance, 0) / 4,
  Math.max(relevance, 0) / 4,
  coverage,
  unknown,
  Math.log(certainty),
];

/** The confidence before any labelled question. `tools/benchmarks/manual-prior.ts` fits these. */
export const priorTrust = (hasReranker: boolean): Trust =>
  Trust.uncalibrated(
    hasReranker
      ? { coefficients: [0.6, 1.5, 0.3, 2, -2, 1], intercept: -1.2 }
      : { coefficients: [0.6, 0, 0, 4, -3, 1], intercept: -2.5 },
  );
