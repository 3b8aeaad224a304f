import type { NameIndex } from '@kbqa/kb-index';
import { plausibility } from './mention-finder.js';
import type { Mention } from './mention.js';
import { contains, keyOf, lengthOf, within } from './question.js';
import type { Usage } from './usage.js';
import type { WordAccounts } from './word-accounts.js';

export const MENTION_FEATURES = [
  'inflected',
  'typo',
  'partial',
  'qualified',
  'unlikeName',
  'mentionWords',
  'mentionLetters',
  'plausibility',
  'timesNamed',
  'leastNameLikeWord',
  'meanNameLikeWord',
  'nameLikeBefore',
  'nameLikeAfter',
  'mostNameLikeOutside',
  'nameLikeOutside',
  'insideLongerName',
  'commonness',
  'capitalsInside',
  'capitalsOutside',
  'onlyFunctionWords',
] as const;

const CAPITAL = /\p{Lu}/u;

/** Log odds, scaled to lie mostly within 2 of zero like the other features. */
const scaledLogit = (chance: number): number => Math.log((chance + 1e-3) / (1 - chance + 1e-3)) / 3;

/** Gives a function from a mention of one question to its `MENTION_FEATURES`. */
export function mentionFeatures(
  accounts: WordAccounts,
  names: NameIndex,
  usage: Usage,
): (mention: Mention) => number[] {
  const { question, mentions, harmless } = accounts;
  const { words, tokens, text } = question;
  const nameLike = words.map((word) => usage.nameLikelihood(word));
  // A sentence's first capital says nothing.
  const capitals = tokens.map(({ start }, at) => at > 0 && CAPITAL.test(text[start]));

  return (mention) => {
    const { start, end, match, similarity = 1 } = mention;
    const length = lengthOf(mention);
    const key = keyOf(question, mention);
    const inside = { least: 1, sum: 0, capitals: 0, frequency: Infinity, harmless: 0 };
    const outside = { most: 0, sum: 0, capitals: 0 };
    nameLike.forEach((likelihood, at) => {
      if (within(at, mention)) {
        inside.least = Math.min(inside.least, likelihood);
        inside.sum += likelihood;
        inside.capitals += Number(capitals[at]);
        inside.frequency = Math.min(inside.frequency, names.frequency(words[at]));
        inside.harmless += Number(harmless[at]);
      } else {
        outside.most = Math.max(outside.most, likelihood);
        outside.sum += likelihood;
        outside.capitals += Number(capitals[at]);
      }
    });
    const insideLonger = mentions.some(
      (other) => other.match !== 'partial' && lengthOf(other) > length && contains(other, mention),
    );
    return [
      Number(match === 'inflected'),
      Number(match === 'typo'),
      Number(match === 'partial'),
      Number(match === 'qualified'),
      2 * (1 - similarity),
      Math.log(length),
      Math.log(key.length) - 2,
      scaledLogit(plausibility(question, mention, usage)),
      Math.log1p(usage.timesNamed(key).seen) / 4,
      scaledLogit(inside.least),
      inside.sum / length,
      start > 0 ? nameLike[start - 1] : 0,
      end < words.length ? nameLike[end] : 0,
      outside.most,
      Math.log1p(outside.sum),
      Number(insideLonger),
      Math.log1p(inside.frequency) / 4,
      inside.capitals / length,
      Math.log1p(outside.capitals),
      Number(inside.harmless === length),
    ];
  };
}
