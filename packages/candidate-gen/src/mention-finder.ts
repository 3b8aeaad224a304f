import type { NameIndex } from '@kbqa/kb-index';
import { misspeltMentions, partialMentions } from './inexact-mentions.js';
import type { Mention, NamedMention } from './mention.js';
import { isNegation } from './operators.js';
import { contains, keyOf, lengthOf, textOf, within, type Question } from './question.js';
import type { Usage } from './usage.js';

/** From this chance on, a word may be part of a name. */
const NAME_LIKE = 0.35;
/** A mention this much less plausible than the best one is not worth encoding. */
const LEAST_RELATIVE_PLAUSIBILITY = 0.01;
const MOST_MENTIONS = 12;

/** Every n-gram that is a name, through case, accents, punctuation and spacing. */
export const exactMentions = (question: Question, names: NameIndex): NamedMention[] =>
  names.spans(question.words).map(({ start, end, name }) => ({ start, end, name, match: 'exact' }));

/** The chance that a span is the subject's mention, going by its words alone. */
export function plausibility(question: Question, mention: Mention, usage: Usage): number {
  let likeliest = 0;
  for (let position = mention.start; position < mention.end; position++) {
    likeliest = Math.max(likeliest, usage.nameLikelihood(question.words[position]));
  }
  const { seen, meant } = usage.timesNamed(keyOf(question, mention));
  return (meant + likeliest) / (seen + 1);
}

export interface MentionOptions {
  usage: Usage;
  /** Function words, which count as names only where they are written or placed like one. */
  harmless: ReadonlySet<string>;
  /** Whether to look for plurals, typos and parts of names. */
  forgiving: boolean;
}

/** The plausible mentions of a question, best first. */
export function findMentions(question: Question, names: NameIndex, options: MentionOptions): NamedMention[] {
  const { usage, harmless, forgiving } = options;
  const nameLike = question.words.map(
    (word) => !harmless.has(word) && !isNegation(word) && usage.nameLikelihood(word) >= NAME_LIKE,
  );
  const coversAll = (mention: Mention): boolean => nameLike.every((like, at) => !like || within(at, mention));

  const mentions = exactMentions(question, names).filter(
    (mention) => !isFunctionWord(question, mention, names, harmless),
  );
  if (forgiving && nameLike.includes(true) && !mentions.some(coversAll)) {
    const exact = new Set(mentions.map(({ name }) => name));
    // "Iceland" is no typo for "Ireland".
    const isName = (typo: Mention): boolean =>
      typo.match === 'typo' && mentions.some((other) => contains(other, typo) && contains(typo, other));
    mentions.push(
      ...misspeltMentions(question, names, nameLike).filter((each) => !exact.has(each.name) && !isName(each)),
    );
    if (!mentions.some(coversAll)) {
      const partial = partialMentions(question, names, nameLike, new Set(mentions.map(({ name }) => name)));
      // "Africa" is not short for "South Africa" where it is a name itself, and one word of a name is no match for all of another.
      const sure = mentions.some(
        (whole) => whole.match === 'exact' && plausibility(question, whole, usage) > 0.5,
      );
      mentions.push(
        ...partial.filter(
          (part) =>
            !mentions.some((whole) => contains(whole, part)) &&
            !(sure && nameLike.filter((like, at) => like && within(at, part)).length < 2),
        ),
      );
    }
  }

  const isFragment = (part: Mention): boolean =>
    mentions.some(
      (whole) =>
        whole.match === 'exact' &&
        lengthOf(whole) > lengthOf(part) + 1 &&
        contains(whole, part) &&
        plausibility(question, whole, usage) >= NAME_LIKE &&
        question.words.some((word, at) => !harmless.has(word) && within(at, whole) && !within(at, part)),
    );
  const ranked = mentions
    .filter((mention) => !isFragment(mention))
    .map((mention) => ({ mention, chance: plausibility(question, mention, usage) }))
    .sort((a, b) => b.chance - a.chance);
  return ranked
    .filter(({ chance }) => chance >= LEAST_RELATIVE_PLAUSIBILITY * ranked[0].chance)
    .slice(0, MOST_MENTIONS)
    .map(({ mention }) => mention);
}

/** "In" may be indium and "the us" a country, but "in kelvin" names neither. */
function isFunctionWord(
  question: Question,
  mention: NamedMention,
  names: NameIndex,
  harmless: ReadonlySet<string>,
): boolean {
  const { start, end, name } = mention;
  const word = question.words[start];
  if (end - start > 1 || !(harmless.has(word) || isNegation(word))) return false;
  if (start > 0 && (end === question.words.length || ['the', 'of'].includes(question.words[start - 1])))
    return false;
  const typed = textOf(question, mention);
  // A sentence's first capital says nothing.
  return (
    (start === 0 && question.words.length > 3) ||
    !Array.from(names.entities(name))
      .slice(0, 8)
      .some((entity) => names.spellings(entity).includes(typed))
  );
}
