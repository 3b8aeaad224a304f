import { isTooLong } from '@kbqa/answerer';
import { sentencesOf } from '@kbqa/passage-retrieval';

/**
 * What a question's wording asks for. How it is answered also depends on how the manual puts it.
 * - `amount` and `fact` want a span, and a span for an amount has a number in it.
 * - `meaning` asks what a button, a light or a code does, which may differ from place to place.
 * - `thing` takes a span if the manual has a clear one, and its own words if not.
 */
export type Form =
  'confirmation' | 'amount' | 'fact' | 'thing' | 'procedure' | 'list' | 'meaning' | 'explanation';

const AUXILIARY =
  "(?:is|are|was|were|do|does|did|can|could|should|will|would|must|may|has|have|am)(?:n['’]t)?";
/** A clause may come first: "In Eco mode, does the fan run?" */
const START = '(?:^|[,;:] *)';

const FORMS: [Form, string][] = [
  [
    'amount',
    `\\bhow (?:many|much|long|often|far|(?!${AUXILIARY} )(?!to )(?!come|else|exactly)\\w+ (?=${AUXILIARY} ))`,
  ],
  ['amount', `${START}(?:at )?(?:what|which) (?:temperature|voltage|weight|price) (?=${AUXILIARY} )`],
  [
    'procedure',
    `\\bhow (?:to|(?:do|can|could|should|would) (?:i|we|you|one))\\b|\\b(?:steps?|procedure|instructions)\\b`,
  ],
  ['procedure', `\\bwhat (?:do|can|should|must|will) (?:i|we) do\\b|\\bwhat to do\\b|\\b(?:any|a) way\\b`],
  ['procedure', `\\bwhere (?:to|(?:do|can|should) (?:i|we|you))\\b`],
  ['explanation', `\\b(?:why|explain|describe|tell me|difference)\\b|${START}how\\b`],
  [
    'meaning',
    `\\bwhat (?:happens|will happen) (?:if|when)\\b|\\bwhat (?:does|do) .+ (?:do|mean|indicate|offer)\\b|\\bwhat (?:is|are) .+ for\\W*$`,
  ],
  [
    'list',
    `^(?:list|name)\\b|\\b(?:what|which) (?:\\S+ ){0,2}(?:are|were)\\b|\\b(?:what|which) (?:\\S+ )?\\S+[^su]s (?:can|do|does)\\b`,
  ],
  ['thing', `\\bwhat(?:['’]s| is| was) the\\b|${START}where\\b`],
  ['explanation', `\\bwhat(?:['’]s| is)\\b`],
  ['fact', `${START}(?:\\S+ )?(?:what|which|who|whom|whose)\\b|${START}when ${AUXILIARY}\\b`],
  // "Is it red or green?" is a choice.
  ['thing', `${START}(?:is|are) [^,]* or `],
  ['confirmation', `${START}${AUXILIARY} (?!you (?:please|show|give|help))`],
];
const PATTERNS = FORMS.map(([form, pattern]) => ({ form, pattern: new RegExp(pattern, 'i') }));
const YES_OR_NO = new RegExp(
  `^${AUXILIARY} (?!you (?:please|show|give|help|tell|explain|describe)|there (?:any|a) way)(?!.* or )`,
  'i',
);

export const isReadable = (question: string): boolean =>
  !isTooLong(question) && /[\p{L}\p{N}]/u.test(question);

export function formOf(question: string): Form {
  // What comes before the last sentence sets the scene.
  const asked = sentencesOf(question.trim()).at(-1)?.trim() ?? '';
  if (YES_OR_NO.test(asked)) return 'confirmation';
  return PATTERNS.find(({ pattern }) => pattern.test(asked))?.form ?? 'explanation';
}

/** The words that a question writes as names, such as "HDMI" and "Eco". Where all is capitalised, none stands out. */
export function namesIn(question: string): string[] {
  const later = sentencesOf(question).flatMap(
    (sentence) => sentence.match(/[\p{L}\d]+(?:-[\p{L}\d]+)*/gu)?.slice(1) ?? [],
  );
  const names = later.filter((word) => word.length > 1 && /\p{Lu}/u.test(word));
  return later.some((word) => /^\p{Ll}+$/u.test(word)) ? names : [];
}

export const wantsSpan = (form: Form): boolean => form === 'amount' || form === 'fact' || form === 'thing';

/** "Can I reset it?" is answered with a yes, but whoever asks wants the steps too. */
export const wantsSteps = (form: Form, question: string): boolean =>
  form === 'procedure' ||
  (form === 'confirmation' && /\b(?:can|could) (?:i|we|you)\b|\bpossible to\b/i.test(question));
