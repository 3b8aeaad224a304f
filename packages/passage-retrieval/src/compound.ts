import { termsOf } from './terms.js';

const WH = 'what|which|who|when|where|why|how';
const AUXILIARY = 'is|are|was|were|do|does|did|can|could|should|will|would|must|may';
const SUBJECT = 'i|we|you|it|they|there|the|my|this|that';
const REQUEST = '(?:please )?(?:explain|describe|list|tell me|show me)';
const OPENING = `(?:${WH}|(?:${AUXILIARY}) (?:${SUBJECT})|${REQUEST})\\b`;

const ASKS = new RegExp(`^(?:${WH}|${AUXILIARY}|${REQUEST}|please)\\b|[.,;] *${OPENING}`, 'i');
/** "And when the light is red, ..." goes on with the same question, and "and when does it ..." starts another. */
const NEXT_QUESTION = new RegExp(
  `(?:(?<=\\?) +(?:(?:and|also),? )*|[,;]? (?:and|also)(?: also| then)?,? )(?!when (?!${AUXILIARY}))(?=${OPENING})`,
  'i',
);
/** What stands before the thing that is asked about: "how do I clean", "what is". */
const LEAD = new RegExp(
  `^(?:.*?\\b(?:i|we|you|to) \\p{L}+(?: (?:on|off|up|out))?(?: (?:to|with|from|for|in|into|about))?|(?:${WH}|${REQUEST})(?: \\p{L}+)??(?: (?:${AUXILIARY}))|${REQUEST}) (?=\\S)`,
  'iu',
);
const PRONOUN = /\b(?:it|them|they|(?:this|that|these|those|one)(?= *(?:[?.]|$)))\b/i;
/** "How does the remote connect to the TV" has two things that "it" may be. */
const LEADS_PAST_SUBJECT = new RegExp(String.raw`^(?!.*\b(?:i|we|you)\b|(?:${WH}) to\b).*\bto\b`, 'i');
/** In "what does the lamp need", the verb comes after the thing. */
const BEFORE_VERB = /^(.+?) (?:(?:be|need|have|get)\b.*|\p{L}+(?: (?:in|on|at|for|with|to)\b.*)?)$/u;
const VERB_FOLLOWS = /\b(?:do|does|did|can|could|should|will|would|must|may) $/i;
const MOST_PARTS = 4;

const withoutEnd = (question: string): string => question.replace(/[ ?.!,;]+$/, '');

function cutAtTopic(question: string): { lead: string; topic: string } {
  const whole = withoutEnd(question);
  const lead = LEAD.exec(whole)?.[0] ?? '';
  return { lead, topic: whole.slice(lead.length) };
}

/** What a later "it" stands for. A question that says "it" itself, or that ends in its verb, names nothing. */
function thingIn(question: string): string | undefined {
  const { lead, topic } = cutAtTopic(question);
  if (lead === '' || PRONOUN.test(question) || LEADS_PAST_SUBJECT.test(lead)) return undefined;
  const thing = VERB_FOLLOWS.test(lead) ? BEFORE_VERB.exec(topic)?.[1] : topic;
  return thing && termsOf(thing).length > 0 ? thing : undefined;
}

/** The questions within a question. In a later one, "it" gives way to what the first was about. */
export function splitQuestion(question: string): string[] {
  const [first, ...others] = question.trim().replace(/\s+/g, ' ').split(NEXT_QUESTION);
  if (others.length === 0 || others.length >= MOST_PARTS || !ASKS.test(first)) return [question];
  const thing = thingIn(first);
  const restated = others
    .filter((part) => termsOf(part).length > 0)
    .map((part) => part.replace(PRONOUN, (pronoun) => thing ?? pronoun));
  return restated.length === 0 ? [question] : [first, ...restated].map((part) => `${withoutEnd(part)}?`);
}

/** "How do I set the clock and the alarm?" as a question for each side of its "and", with that side's own words. */
export function splitAtAnd(question: string): { question: string; side: string }[] {
  const { lead, topic } = cutAtTopic(question);
  const sides = topic.split(/,? and /i);
  if (sides.length !== 2) return [];
  return sides.map((side) => ({ question: `${lead}${side}?`, side }));
}
