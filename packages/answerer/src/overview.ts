import type { KnowledgeBase, Predicate } from '@kbqa/kb-index';
import type { Answerer } from './answer.js';
import { exampleQuestions } from './example-questions.js';
import type { Trust, TrustSummary } from './trust.js';
import { DEFAULT_THRESHOLD } from './verdict.js';

/** What a person or an assistant wants to know of a model before asking it anything. */
export interface Overview extends TrustSummary {
  facts: number;
  /** Those with most facts first. */
  predicates: Pick<Predicate, 'id' | 'label'>[];
  /** Questions made from the facts that the model does answer. */
  examples: string[];
}

/** With `maxError`, the examples and the threshold are those of that error rate. */
export async function overviewOf(
  answerer: Answerer,
  kb: KnowledgeBase,
  trust: Trust,
  maxError?: number,
): Promise<Overview> {
  const defaultThreshold = maxError === undefined ? DEFAULT_THRESHOLD : trust.thresholdFor(maxError);
  return {
    facts: kb.predicates.reduce((sum, { facts }) => sum + facts, 0),
    predicates: kb.predicates.toSorted((a, b) => b.facts - a.facts).map(({ id, label }) => ({ id, label })),
    examples: await exampleQuestions(answerer, kb, { maxError }),
    ...trust.summaryAt(defaultThreshold),
  };
}
