import { InputError } from '@kbqa/kb-index';
import * as z from 'zod';
import { plain } from './vocabulary.js';
import { Rank, reversed, wordingsOf, type Wording } from './wording.js';

const phrase = z.string().refine((text) => plain(text) !== '', 'It needs at least one word');
const phrases = z.array(phrase).optional();
const templates = (slot: string) =>
  z
    .array(
      z
        .string()
        .refine(
          (text) => text.match(/\{\w*\}/g)?.join() === slot && !/[(|][^()]*\{[^()]*\)/.test(text),
          `A question needs ${slot} once, outside any parentheses, and no other slot`,
        ),
    )
    .optional();

const predicateWordings = z.strictObject({
  /** Nouns for the predicate: "vendor". */
  phrases,
  /** Questions for its value: "who makes {subject}?" */
  questions: templates('{subject}'),
  /** Questions for its subject: "what does {value} make?" */
  inverseQuestions: templates('{value}'),
  subjectTypes: phrases,
  valueTypes: phrases,
});

const userWordings = z.strictObject({
  /** By the predicate's id or label. */
  predicates: z.record(z.string(), predicateWordings).optional(),
  /** Synonyms of each type name. */
  types: z.record(phrase, z.array(phrase)).optional(),
});

export type PredicateWordings = z.infer<typeof predicateWordings>;

/** The words that a user's own people ask with. */
export type UserWordings = z.infer<typeof userWordings>;

/** Checks parsed JSON. `file` is for the message. */
export function parseWordings(json: unknown, file?: string): UserWordings {
  const result = userWordings.safeParse(json);
  if (result.success) return result.data;
  throw new InputError(`The wordings are not valid.\n${z.prettifyError(result.error)}`, { file });
}

/** A user's wordings for a predicate's forward step, and for its inverse. */
export function userStepWordings(given: PredicateWordings = {}): [Wording[], Wording[]] {
  const nouns = wordingsOf('noun', (given.phrases ?? []).map(plain), Rank.own);
  const questions = (list: string[] = []) =>
    wordingsOf(
      'question',
      list.map((text) => text.replace(/\{\w+\}/, '{x}').replace(/[?.\s]+$/, '')),
      Rank.own,
    );
  return [
    [...nouns, ...questions(given.questions)],
    [...reversed(nouns), ...questions(given.inverseQuestions)],
  ];
}
