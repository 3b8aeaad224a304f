import { Trust } from '@kbqa/answerer';
import type { Readers } from './readers.js';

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
  /** The generator's log odds that the quoted text answers, as `secondOpinion` gives them. */
  support: number;
  /** Whether the question has a name that the section lacks. */
  lacksName: boolean;
}

const logOdds = (probability: number): number => Math.log((probability + 0.01) / (1.01 - probability));

export function signalsOf({
  share,
  coverage,
  unknown,
  certainty,
  support,
  lacksName,
  ...signs
}: Signs): number[] {
  // Without a reranker, the words that the manual never uses stand in for its doubt.
  const relevance = signs.relevance === undefined ? -2 * unknown : signs.relevance / 4;
  return [
    // The only section near a question always has a large share, whether or not it answers.
    logOdds(Math.min(share, 0.95)),
    // A reranker's yes says far more than its no, which other words alone can cause.
    Math.min(relevance, 0),
    Math.max(relevance, 0),
    coverage,
    Math.log(certainty),
    support,
    Number(lacksName),
  ];
}

/** The confidence before any labelled question. `tools/benchmarks/manual-prior.ts` fits these. */
const PRIORS = {
  generator: { coefficients: [0.75, -0.12, 1.07, 0.5, 0.31, 0.38, -1.82], intercept: -2.15 },
  reranker: { coefficients: [0.8, 0.19, 0.89, 0.85, 0.62, 0, -1.91], intercept: -2.19 },
  neither: { coefficients: [1.12, 0.64, 0, 0.36, 0.94, 0, -2.02], intercept: -0.24 },
};

export const priorTrust = ({ reranker, generator }: Readers): Trust =>
  Trust.uncalibrated(reranker ? (generator ? PRIORS.generator : PRIORS.reranker) : PRIORS.neither);
