import type { Entity, NameIndex } from '@kbqa/kb-index';
import type { Candidate } from './candidate-generator.js';
import { MENTION_FEATURES, mentionFeatures } from './mention-features.js';
import type { Mention } from './mention.js';
import {
  NAMESAKE_FEATURES,
  namesakeFeatures,
  TYPE_FEATURES,
  typeFeatures,
  type Types,
} from './subject-features.js';
import type { Usage } from './usage.js';
import type { WordAccounts } from './word-accounts.js';
import { USAGE_FEATURES, usageFeatures, WORDING_FEATURES, wordingFeatures } from './wording-features.js';

export const FEATURE_GROUPS = ['mention', 'wording', 'usage'] as const;
export type FeatureGroup = (typeof FEATURE_GROUPS)[number];

const NAMES: Record<FeatureGroup, readonly string[]> = {
  mention: [...MENTION_FEATURES, ...NAMESAKE_FEATURES, ...TYPE_FEATURES],
  wording: WORDING_FEATURES,
  usage: USAGE_FEATURES,
};

/** The columns that `featuresOf` fills for these groups. */
export const featureNames = (groups: readonly FeatureGroup[]): string[] =>
  FEATURE_GROUPS.filter((group) => groups.includes(group)).flatMap((group) => NAMES[group]);

export interface FeatureSources {
  groups: readonly FeatureGroup[];
  names: NameIndex;
  usage: Usage;
  types: Types;
}

/** One row of features for each of a question's candidates. */
export function featuresOf(
  candidates: readonly Candidate[],
  accounts: WordAccounts,
  sources: FeatureSources,
): Float32Array {
  const { groups, names, usage, types } = sources;
  const rows = new Float32Array(
    candidates.length * groups.reduce((sum, group) => sum + NAMES[group].length, 0),
  );
  if (rows.length === 0) return rows;

  let next = 0;
  const append = (values: readonly number[]): void => {
    for (let at = 0; at < values.length; at++) rows[next++] = values[at];
  };
  const [withMention, withWording, withUsage] = FEATURE_GROUPS.map((group) => groups.includes(group));
  const describe = mentionFeatures(accounts, names, usage);
  let last: { mention: Mention; features: number[]; namesakes: Map<Entity, number[]> } | undefined;
  for (const candidate of candidates) {
    const { mention, entity } = candidate;
    if (withMention) {
      if (last?.mention !== mention) {
        const entities = new Set(
          candidates.filter((other) => other.mention === mention).map((other) => other.entity),
        );
        last = {
          mention,
          features: describe(mention),
          namesakes: namesakeFeatures(accounts.question, mention, [...entities], names, types),
        };
      }
      append(last.features);
      append(last.namesakes.get(entity)!);
      append(typeFeatures(candidate, types, accounts, usage));
    }
    if (withWording) append(wordingFeatures(candidate, accounts, usage));
    if (withUsage) append(usageFeatures(candidate, accounts, usage));
  }
  return rows;
}
