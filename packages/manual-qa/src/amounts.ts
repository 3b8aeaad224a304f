import { termsOf } from '@kbqa/passage-retrieval';

const NUMBER = String.raw`\d|\b(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\p{L}+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million)\b`;
const AMOUNT = new RegExp(
  String.raw`${NUMBER}|\b(?:no|half|once|twice|every|few|several|until|unlimited|daily|weekly|monthly|yearly|annually|(?:second|minute|hour|day|week|month|year)s?)\b`,
  'iu',
);
const ENDS_IN_NUMBER = new RegExp(`(?:${NUMBER})$`, 'iu');

export const hasAmount = (text: string): boolean => AMOUNT.test(text);

/** Readers often stop at the number, but "two" is no answer to "how long". */
export function withUnit(amount: string, sentence: string): string {
  const at = sentence.indexOf(`${amount} `);
  const unit =
    at >= 0 && ENDS_IN_NUMBER.test(amount) && /^ [\p{L}°%]+/u.exec(sentence.slice(at + amount.length))?.[0];
  return unit && termsOf(unit).length > 0 ? amount + unit : amount;
}
