import type { Readers, ShortAnswer } from './readers.js';

const FORBIDS =
  /n['’]t\b|\b(?:no|not|never|cannot|none|only|without|must|avoid|unless|except|up to|at (?:most|least)|limit\w*|maximum|minimum|un\w+(?:ble|ed)|i[mn]\w+ble|prohibit\w*|forbid\w*)\b/i;
const ASKS_IF_POSSIBLE = /\b(?:can|could|possible|(?:is|are) there)\b/i;
/** Nearer to a toss-up than this, the manual's own words are given in place of a yes or no. */
const LEAST_CERTAINTY = 0.65;

/** Yes or no from a passage, shown by one of `sentences`, which come best first. */
export async function readConfirmation(
  question: string,
  passage: string,
  sentences: readonly string[],
  { generator }: Readers,
): Promise<ShortAnswer | undefined> {
  const yes = await generator?.confirm(question, passage);
  if (yes === undefined || Math.max(yes, 1 - yes) < LEAST_CERTAINTY) return undefined;
  if (yes >= 0.5) return { text: 'Yes', evidence: sentences[0], certainty: yes };
  // A model also says no to what a passage leaves out, but a manual's silence forbids nothing.
  const denial = sentences.find((each) => FORBIDS.test(each));
  if (denial === undefined && ASKS_IF_POSSIBLE.test(question)) return undefined;
  return { text: 'No', evidence: denial ?? sentences[0], certainty: 1 - yes };
}
