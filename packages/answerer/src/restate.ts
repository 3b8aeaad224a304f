import { tokenize, type Token, type Value } from '@kbqa/kb-index';
import type { PreviousAnswer, Reading } from './answer.js';

type Span = Reading['mention'];

/** A follow-up, rewritten to stand on its own. */
export type Restatement = { text: string } & (
  | {
      /** "And its price?": a new question about an entity of the previous answer. */
      subject: Value;
      /** The pronoun that stands for the entity. With none, it is empty and follows the last word. */
      standIn: Span;
    }
  | {
      /** "And Chang?": the previous question, with another name at this place. */
      name: Span;
    }
);

const OPENER = /^\s*(?:(?:and|but|also|so|ok|okay|now|then)\b[\s,]*)*(?:(?:what|how) about\b\s*)?/i;
const PREPOSITION = /^(?:of|for|in|from|with)\s+/i;

const POSSESSIVES = new Set(['its', 'his', 'her', 'their']);
const PRONOUNS = new Set([...POSSESSIVES, 'it', 'he', 'him', 'she', 'they', 'them']);
/** Elsewhere than at the end, these have other uses, as in "is there" and "the river that". */
const CLOSING_PRONOUNS = new Set(['there', 'this', 'that']);

/** The ways in which a question could lean on the previous answer, the previous question's turn first. */
export function restate(question: string, previous: PreviousAnswer): Restatement[] {
  const reading = previous.readings.at(0);
  if (!reading || !knowsItsSubject(previous)) return [];
  const [opener] = OPENER.exec(question)!;
  const tokens = tokenize(question).filter(({ start }) => start >= opener.length);
  if (tokens.length === 0) return [];

  const pronoun = tokens.find(
    ({ text }, at) => PRONOUNS.has(text) || (at === tokens.length - 1 && CLOSING_PRONOUNS.has(text)),
  );
  const { end } = tokens[tokens.length - 1];
  const standIn = pronoun ? { start: pronoun.start, end: pronoun.end } : { start: end, end };
  const answer = previous.status === 'answered' && reading.total === 1 ? reading.answers.at(0) : undefined;
  const referents = answer && !answer.datatype ? [reading.subject, answer] : [reading.subject];
  const restatements: Restatement[] = referents.map((subject) => {
    const phrase = phraseFor(subject.name, pronoun, standIn.end === end);
    return { text: replace(question, standIn, phrase).slice(opener.length), subject, standIn };
  });
  if (pronoun || opener.trim() === '') return restatements;

  const name = question
    .slice(opener.length)
    .replace(PREPOSITION, '')
    .replace(/[\s?]+$/, '');
  const { start } = reading.mention;
  const text = replace(previous.question, reading.mention, name);
  return [{ text, name: { start, end: start + name.length } }, ...restatements];
}

const knowsItsSubject = ({ status, doubt }: PreviousAnswer): boolean =>
  status === 'answered' || doubt === 'no-such-fact' || doubt === 'ambiguous-predicate';

function phraseFor(name: string, pronoun: Token | undefined, isLast: boolean): string {
  if (!pronoun) return ` of ${name}`;
  if (pronoun.text === 'there') return `in ${name}`;
  return POSSESSIVES.has(pronoun.text) && !isLast && !name.endsWith("'s") ? `${name}'s` : name;
}

const replace = (text: string, { start, end }: Span, phrase: string): string =>
  text.slice(0, start) + phrase + text.slice(end);
