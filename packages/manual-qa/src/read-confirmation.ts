import { wantsSteps } from './question-form.js';
import type { Readers, ShortAnswer } from './readers.js';

const FORBIDS =
  /n['’]t\b|\b(?:no|not|never|cannot|none|only|without|must|avoid|unless|except|up to|at (?:most|least)|limit\w*|maximum|minimum|un\w+(?:ble|ed)|i[mn]\w+ble|prohibit\w*|forbid\w*)\b/i;

/** Yes or no from a passage, shown by one of `sentences`, which come best first. */
export async function readConfirmation(
  question: string,
  passage: string,
  sentences: readonly string[],
  { generator }: Readers,
): Promise<ShortAnswer | undefined> {
  const yes = await generator?.confirm(question, passage);
  if (yes === undefined) return undefined;
  if (yes >= 0.5) return { text: 'Yes', evidence: sentences[0], certainty: yes };
  // A model also says no to what a passage leaves out, but a manual's silence forbids nothing.
  if (wantsSteps('confirmation', question) && !FORBIDS.test(passage)) return undefined;
  return {
    text: 'No',
    evidence: sentences.find((each) => FORBIDS.test(each)) ?? sentences[0],
    certainty: 1 - yes,
  };
}
