import { tokenize, type Entity, type KbIndex } from '@kbqa/kb-index';
import { termsOf } from './terms.js';

export interface Expansion {
  /** The question in the manual's own names for things. */
  question: string;
  /** The names of related things, which count for a little in the search. */
  related: string[];
}

/** An entity with more neighbours than this by one predicate is a category, and they say little about it. */
const MOST_NEIGHBOURS = 8;
const MOST_NAMES = 3;

/** Brings a knowledge base's other names and related parts into a question. `isUsed` says which names the manual has. */
export function expand(question: string, kb: KbIndex, isUsed: (name: string) => boolean): Expansion {
  const tokens = tokenize(question);
  const spans = kb.names.spans(tokens.map(({ text }) => text));
  const mentions = spans
    .toSorted((a, b) => b.end - b.start - (a.end - a.start))
    .reduce<typeof spans>(
      (kept, span) =>
        kept.some(({ start, end }) => span.start < end && start < span.end) ? kept : [...kept, span],
      [],
    );

  const related: string[] = [];
  // From the end, so that a replacement leaves the earlier offsets right.
  for (const span of mentions.sort((a, b) => b.start - a.start)) {
    const [start, end] = [tokens[span.start].start, tokens[span.end - 1].end];
    const mention = question.slice(start, end);
    const key = termsOf(mention).join();
    if (key === '') continue;
    const usable = (names: string[]) =>
      [...new Set(names)].filter((name) => termsOf(name).join() !== key && isUsed(name));
    const entities = Array.from(kb.names.entities(span.name)).slice(0, MOST_NEIGHBOURS);
    const neighbours = usable(entities.flatMap((entity) => neighboursOf(entity, kb)));
    const others = usable(entities.flatMap((entity) => kb.names.spellings(entity)));
    related.push(...neighbours);

    // A table may give a thing's other name as a plain fact.
    const names = (others.length > 0 || isUsed(mention) ? others : neighbours).slice(0, MOST_NAMES);
    const [first, ...rest] = isUsed(mention) || names.length === 0 ? [mention, ...names] : names;
    question = `${question.slice(0, start)}${first}${rest.length > 0 ? ` (${rest.join(', ')})` : ''}${question.slice(end)}`;
  }
  return { question, related };
}

function neighboursOf(subject: Entity, kb: KbIndex): string[] {
  const [steps] = kb.steps([subject]);
  return steps
    .map((step) => Array.from(kb.reach({ subject, path: [step] })))
    .filter(({ length }) => length <= MOST_NEIGHBOURS)
    .flatMap((entities) => entities.map((entity) => kb.value(entity).name));
}
