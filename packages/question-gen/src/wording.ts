import { conjugate, plural, singular } from './inflection.js';
import { literalText } from './template.js';
import { contentWords, prepositions, trimHarmless } from './vocabulary.js';

/** How the answer stands to the thing that a question names, X. */
export type Form =
  /** The answer is the TEXT of X: "capital". */
  | 'noun'
  /** X is the TEXT of the answer. */
  | 'holder'
  /** X TEXTs the answer: "border", "be born in". */
  | 'does'
  /** The answer TEXTs X: "direct". */
  | 'doneBy'
  /** The answers are the TEXTs that go with X: "city". */
  | 'members'
  /** The answer says whether X TEXTs: "be landlocked". */
  | 'whether'
  /** TEXT is a whole question, with `{x}` for X. */
  | 'question';

/** How firm a step's claim to a wording is. When two steps of one subject claim it, the lower rank wins. */
export const Rank = {
  own: 0,
  shortened: 1,
  lexicon: 2,
  partial: 3,
  loose: 4,
  generic: 5,
  thesaurus: 100,
} as const;

/** One way to ask for a step. */
export interface Wording {
  form: Form;
  text: string;
  rank: number;
}

export const wordingsOf = (form: Form, texts: readonly string[], rank: number): Wording[] =>
  texts.map((text) => ({ form, text, rank }));

const OPPOSITE: Partial<Record<Form, Form>> = {
  noun: 'holder',
  holder: 'noun',
  does: 'doneBy',
  doneBy: 'does',
};

/** The same wordings, asked from the other end of the fact. */
export const reversed = (wordings: readonly Wording[]): Wording[] =>
  wordings.flatMap((wording) => {
    const form = OPPOSITE[wording.form];
    return form ? [{ ...wording, form }] : [];
  });

export const isVerb = ({ form }: Wording): boolean => form === 'does' || form === 'doneBy';

export interface VerbPhrase {
  verb: string;
  /** What stands between the verb and its preposition: "born" in "be born in". */
  rest: string;
  preposition: string;
}

export function splitVerbPhrase(text: string): VerbPhrase {
  const [verb, ...rest] = text.split(' ');
  const preposition = prepositions.has(rest.at(-1) ?? '') ? (rest.pop() ?? '') : '';
  return { verb, rest: rest.join(' '), preposition };
}

/** The phrases that questions in this wording can hold, beside harmless words. */
export function phrasesOf({ form, text }: Wording): string[] {
  if (form === 'question') return contentWords(literalText(text));
  if (form === 'noun' || form === 'holder' || form === 'members') return nounPhrases(text);
  const { verb, rest, preposition } = splitVerbPhrase(text);
  const { base, present, past, participle, gerund } = conjugate(verb);
  const forms = verb === 'be' || verb === 'have' ? [''] : [base, present, past, participle, gerund];
  // The preposition stands alone, since a question may move it to the front.
  return [...forms.map((inflected) => `${inflected} ${rest}`.trim()), preposition]
    .map(trimHarmless)
    .filter(Boolean);
}

export const nounPhrases = (noun: string): string[] => [noun, singular(noun), plural(noun)];
