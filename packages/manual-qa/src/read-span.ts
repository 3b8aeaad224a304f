import { words } from '@kbqa/kb-index';
import { termsOf } from '@kbqa/passage-retrieval';
import type { Form } from './question-form.js';
import type { Readers, ShortAnswer } from './readers.js';

/** A longer span is half a sentence, and the whole sentence serves better. */
const MOST_WORDS = { thing: 6, other: 12 };
/** Above this, a second opinion is not worth its time. */
const SURE = 0.7;
const LEAST_CERTAINTY = 0.3;
const AMOUNT =
  /\d|\b(?:no|zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\p{L}+teen|\p{L}+ty|hundred|thousand|million|half|once|twice|every|few|several|until|unlimited|daily|weekly|monthly|yearly|annually|seconds?|minutes?|hours?|days?|weeks?|months?|years?)\b/iu;

export const hasAmount = (text: string): boolean => AMOUNT.test(text);

const within = (part: string, whole: string): boolean =>
  ` ${words(whole).join(' ')} `.includes(` ${words(part).join(' ')} `);

/** A span of the sentences that answers the question. Generated text counts only if one of them has it. */
export async function readSpan(
  question: string,
  form: Form,
  sentences: readonly string[],
  { spanReader, generator }: Readers,
): Promise<ShortAnswer | undefined> {
  const context = sentences.join('\n');
  const asked = new Set(termsOf(question));
  const fits = (text: string) =>
    words(text).length <= MOST_WORDS[form === 'thing' ? 'thing' : 'other'] &&
    (form === 'amount'
      ? hasAmount(text)
      : !termsOf(text).every((term) => asked.has(term)) ||
        /^\w$| or /.test(`${text}`) ||
        / or /.test(question));

  const span = await spanReader?.read(question, context);
  const sentence =
    span && sentences.find((_, at) => sentences.slice(0, at + 1).join('\n').length >= span.end);
  let answer =
    span && sentence?.includes(span.text) && fits(span.text)
      ? { text: span.text, evidence: sentence, certainty: span.probability }
      : undefined;

  const second = answer && answer.certainty >= SURE ? undefined : await generator?.answer(question, context);
  const evidence =
    second?.supported && fits(second.text) && sentences.find((each) => within(second.text, each));
  if (second && evidence) {
    if (answer && (within(second.text, answer.text) || within(answer.text, second.text)))
      answer.certainty = 1 - (1 - answer.certainty) * (1 - second.probability);
    else if (second.probability > (answer?.certainty ?? 0))
      answer = {
        text: second.text,
        evidence,
        certainty: second.probability * (1 - (answer?.certainty ?? 0)),
      };
  }
  return answer && answer.certainty >= LEAST_CERTAINTY ? answer : undefined;
}
