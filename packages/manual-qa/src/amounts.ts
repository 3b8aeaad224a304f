import { termsOf } from '@kbqa/passage-retrieval';

const NUMBER = String.raw`\d|\b(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\p{L}+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million)\b`;
const AMOUNT = new RegExp(
  String.raw`${NUMBER}|\b(?:no|half|once|twice|every|few|several|until|unlimited|daily|weekly|monthly|yearly|annually|(?:second|minute|hour|day|week|month|year)s?)\b`,
  'iu',
);
const ENDS_IN_NUMBER = new RegExp(`(?:${NUMBER})$`, 'iu');

/** What a question may ask to have measured, and the units for it. To a reader, any number will do. */
const MEASURES: [asked: RegExp, unit: RegExp][] = [
  [
    /\b(?:weigh\w*|heavy|mass)\b/i,
    /\d ?(?:[mk]?gs?|(?:kilo)?grams?|kilos?|t|tons?|oz|ounces?|lbs?|pounds?)\b/i,
  ],
  [
    /\b(?:costs?|priced?|fees?)\b/i,
    /\p{Sc}|\b(?:dollars?|euros?|pounds?|cents?|free|charged?|pay|USD|EUR|GBP)\b/iu,
  ],
  [/\b(?:temperature|hot|cold|warm)\b/i, /[°º℃℉]|\d ?[CFK]\b|\b(?:degrees?|celsius|fahrenheit|kelvin)\b/i],
  [/\bvolt(?:s|age)\b/i, /\d ?[mk]?V(?:[AD]C)?\b/i],
];

/** "How heavy", "what voltage", or the verb that ends "how much does it weigh". "How much hot water" asks for none. */
const MEASURE_ASKED =
  /\b(?:how (?!much)|what |which )\w+|(?<=\bhow much (?:does|do|did|will|would) .*)\b(?:weigh|cost)\b/i;

export const hasAmount = (text: string): boolean => AMOUNT.test(text);

/** Whether a text may give what the question wants measured: it has the unit, or else the measure's name. */
export function hasMeasure(text: string, question: string): boolean {
  const asking = MEASURE_ASKED.exec(question)?.[0] ?? '';
  const wanted = MEASURES.filter(([asked]) => asked.test(asking));
  return wanted.length === 0 || wanted.some((measure) => measure.some((sign) => sign.test(text)));
}

/** Readers often stop at the number, but "two" is no answer to "how long". */
export function withUnit(amount: string, sentence: string): string {
  const at = sentence.indexOf(`${amount} `);
  const unit =
    at >= 0 && ENDS_IN_NUMBER.test(amount) && /^ [\p{L}°%]+/u.exec(sentence.slice(at + amount.length))?.[0];
  return unit && termsOf(unit).length > 0 ? amount + unit : amount;
}
