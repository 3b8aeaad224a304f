import type { ValueKind } from '@kbqa/kb-index';
import grammar from './english/grammar.json' with { type: 'json' };
import { conjugate, singular, verbOfAgent, verbWith } from './inflection.js';
import { harmless, modifiers, phraseList, plain, prepositions, unique, wordList } from './vocabulary.js';
import { Rank, reversed, type Form, type Wording } from './wording.js';

const abbreviations = new Map(Object.entries(grammar.abbreviations));
const units = grammar.units.map(phraseList);
const fillers = new Set(wordList(grammar.fillers));
const TIME_NOUNS = new Set(['date', 'year', 'time']);

const own = (form: Form, ...parts: string[]): Wording => ({ form, text: parts.join(' '), rank: Rank.own });
const shortened = (form: Form, ...parts: string[]): Wording => ({
  ...own(form, ...parts),
  rank: Rank.shortened,
});
const isParticiple = (word: string): boolean => verbWith.past.has(word) || /^.{3,}[^e]ed$/.test(word);

/** All the names of a unit, given one of them. */
export const namesOfUnit = (unit: string): string[] | undefined =>
  units.find((names) => names.includes(unit));

/** Parts "weight in lbs" into "weight" and "lbs". */
export function splitUnit(label: string): { quantity: string; unit?: string } {
  const parts = label.split(' ');
  // "Miles per gallon" is all unit, and "quantity per day" is no amount of days.
  if (namesOfUnit(label)) return { quantity: label };
  const start = parts.findIndex((_, at) => at > 0 && namesOfUnit(parts.slice(at).join(' ')));
  if (start < 0 || parts[start - 1] === 'per' || parts[start - 1] === 'of') return { quantity: label };
  return {
    quantity: parts.slice(0, start).join(' ').replace(/ in$/, ''),
    unit: parts.slice(start).join(' '),
  };
}

/** The wordings of a predicate's forward step that its label alone gives. */
export function readLabel(label: string, kind: ValueKind): Wording[] {
  const written = plain(label);
  const quantity = kind === 'number' ? splitUnit(written).quantity : written;
  const spelledOut = wordList(quantity).map((word) => abbreviations.get(word) ?? word);
  return unique([spelledOut.join(' '), quantity, written])
    .filter(Boolean)
    .flatMap((text) => (kind === 'boolean' ? readFlag : readRelation)(wordList(text), kind));
}

function readFlag(parts: string[]): Wording[] {
  const [first, ...rest] = parts;
  if (rest.length > 0 && ['is', 'was', 'are'].includes(first)) return readFlag(rest);
  const verb = first === 'has' ? 'have' : verbWith.present.get(first);
  if (verb && rest.length > 0) return [own('whether', verb, ...rest)];
  const text = parts.join(' ');
  const nouns = [shortened('noun', text, 'status'), shortened('whether', 'have', text)];
  return [own('whether', 'be', text), ...(isParticiple(first) ? nouns.slice(0, 1) : nouns)];
}

function readRelation(parts: string[], kind: ValueKind): Wording[] {
  const [first, ...rest] = parts;
  const last = parts[parts.length - 1];
  if (rest.length > 0 && ['has', 'have', 'had', 'is', 'was', 'are', 'the', 'a', 'an'].includes(first)) {
    return readRelation(rest, kind);
  }
  if (prepositions.has(last)) return readWithPreposition(parts, kind);
  if (prepositions.has(first)) return [...readNoun(rest, kind), shortened('does', 'be', first)];
  if (rest.length > 0) return readNoun(parts, kind);
  if (isParticiple(first) && !verbWith.base.has(first)) {
    const verb = verbWith.past.get(first);
    if (kind === 'date') return [own('does', 'be', first, 'in'), shortened('noun', first, 'date')];
    return [verb && kind !== 'number' ? own('does', verb) : own('noun', first)];
  }
  const verb = kind === 'entity' ? (verbWith.present.get(first) ?? verbWith.gerund.get(first)) : undefined;
  return [...(verb ? [own('does', verb)] : []), ...readNoun(parts, kind)];
}

/** "Directed by", "parent of", "flows through", "located in". */
function readWithPreposition(parts: string[], kind: ValueKind): Wording[] {
  const [first, ...rest] = parts;
  const preposition = parts[parts.length - 1];
  const front = parts.slice(0, -1);
  if (isParticiple(first) && !(verbWith.base.has(first) && preposition === 'of')) {
    const verb = verbWith.past.get(first);
    if (verb && preposition === 'by') return [own('doneBy', verb, ...rest.slice(0, -1))];
    const noun = kind === 'date' ? [shortened('noun', ...front, 'date')] : [];
    return [own('does', 'be', ...parts), ...noun];
  }
  const verb = verbWith.present.get(first);
  if (preposition === 'of' && front.length > 0 && !['consists', 'dies'].includes(first)) {
    return reversed(readNoun(front, kind));
  }
  if (verb) return [own('does', verb, ...rest)];
  return verbWith.base.has(first)
    ? [own('does', ...parts), own('noun', ...parts)]
    : [own('does', 'be', ...parts)];
}

function readNoun(written: string[], kind: ValueKind): Wording[] {
  const wordings = [own('noun', ...written)];
  let parts = written;
  // "Supplier id" and "population total" say no more than "supplier" and "population".
  const last = parts[parts.length - 1];
  const isFiller = fillers.has(last) || (kind === 'entity' && last === 'id');
  if (parts.length > 1 && isFiller && !modifiers.includes(parts[0])) {
    parts = parts.slice(0, -1);
    wordings.unshift(shortened('noun', ...parts));
  }
  const counted = /^(?:number of|number|count of|total) (.+)$|^(.+) count$/.exec(parts.join(' '));
  if (counted && kind === 'number') return [shortened('noun', counted[1] ?? counted[2]), ...wordings];

  const head = parts[parts.length - 1];
  if (parts.length === 1) {
    const verb = kind === 'entity' || kind === 'text' ? verbOfAgent(singular(head)) : undefined;
    return verb ? [...wordings, { form: 'doneBy', text: verb, rank: Rank.lexicon }] : wordings;
  }
  if (parts.some((word) => prepositions.has(word) || modifiers.includes(word))) return wordings;
  const front = parts.slice(0, -1).join(' ');
  if ((TIME_NOUNS.has(head) || head === 'place') && !isParticiple(front))
    wordings.push(shortened('noun', head, 'of', front));
  const event = verbWith.base.get(front) ?? verbWith.past.get(front) ?? verbWith.gerund.get(front);
  if (event && kind === 'date') wordings.push(shortened('does', 'be', conjugate(event).participle, 'in'));
  const action = kind === 'entity' && (verbWith.present.get(parts[0]) ?? (isParticiple(front) && event));
  if (action && parts.length === 2) wordings.push(shortened('does', action));
  if (!harmless.has(head) && head.length > 2) wordings.push({ form: 'noun', text: head, rank: Rank.partial });
  return wordings;
}

/** The noun that a short comment gives: "The director of the film" gives "director". */
export function readComment(comment = ''): Wording[] {
  const noun = /^(?:the|an?) ((?:\S+ ){0,2}?\S+) (?:of|for) (?:the|this|an?) \S+$/.exec(plain(comment))?.[1];
  return noun ? [{ form: 'noun', text: noun, rank: Rank.lexicon }] : [];
}
