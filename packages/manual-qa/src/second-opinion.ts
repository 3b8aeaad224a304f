import { withTitle } from '@kbqa/passage-retrieval';
import type { Readers } from './readers.js';
import type { Quotation } from './reading.js';
import { quote } from './units.js';

/** Outside these log odds the reranker is seldom overruled, and the generator is not worth its time. */
const UNSURE = { from: -10, to: 4 };
const FIRST_WORDS = /^(?:\S+\s*){0,110}/;
/** Another checkpoint may be far surer of itself than the one that the confidence was fitted with. */
const STRONGEST = 5;
const USUAL_NO = -3;

/**
 * A reranker doubts any question that is put in other words than the manual's. Where it is unsure, this gives the
 * generator's log odds that the quotation answers. Where it is sure, this adds nothing to a yes and backs a no.
 */
export async function secondOpinion(
  question: string,
  { section, units }: Quotation,
  relevance: number | undefined,
  { generator }: Readers,
): Promise<number> {
  if (!generator || relevance === undefined || relevance >= UNSURE.to) return 0;
  if (relevance <= UNSURE.from) return USUAL_NO;
  const context = withTitle({ title: section.headings.at(-1) }, FIRST_WORDS.exec(quote(units).trim())![0]);
  return Math.max(-STRONGEST, Math.min(await generator.judge(question, context), STRONGEST));
}
