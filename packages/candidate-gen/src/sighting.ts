import { words, type NameIndex, type Query } from '@kbqa/kb-index';
import { closestSpan, nGrams } from './closest-span.js';
import { bareWording } from './question-form.js';
import { lengthOf, type Question, type Span } from './question.js';
import type { Sighting } from './usage.js';

const LEAST_SIMILARITY = 0.5;

/** Finds where a training question names its known subject: word for word, or else by Levenshtein distance. */
export function sight(
  question: Question,
  { subject, path }: Query,
  names: NameIndex,
  harmless: ReadonlySet<string> = new Set(),
): Sighting | undefined {
  const spans = names.spans(question.words);
  const spellings = names.spellings(subject).map(words);
  const own = new Set(spellings.map((spelling) => names.find(spelling.join(''))));

  let mention: Span | undefined;
  for (const span of spans) {
    if (own.has(span.name) && (!mention || lengthOf(span) > lengthOf(mention))) mention = span;
  }
  mention ??= spellings
    .map((spelling) => closestSpan(question, spelling, nGrams(question, spelling.length + 1)))
    .filter(({ similarity }) => similarity >= LEAST_SIMILARITY)
    .sort((a, b) => b.similarity - a.similarity)
    .at(0);
  return (
    mention && {
      question,
      names: spans,
      mention,
      path,
      bare: bareWording(question, mention, (at) => harmless.has(question.words[at])),
    }
  );
}
