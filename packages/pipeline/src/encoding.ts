import { predicateTokens, type Vocabulary } from '@kbqa/bayesian-bilstm/fused';
import {
  contextOf,
  parseQuestion,
  type CandidateSet,
  type PathInventory,
  type Question,
} from '@kbqa/candidate-gen';
import { groupsOf, type Cells } from '@kbqa/joint-scorer';
import { isInverse, predicateOf, type KnowledgeBase, type Path } from '@kbqa/kb-index';
import type { Settings } from './settings.js';

/** A question's candidates as the encoders take them. */
export interface Encoded {
  /** The token ids of each distinct context. */
  contexts: number[][];
  cells: Cells;
}

/** With what the feature network takes. */
export type Input = Encoded & Pick<CandidateSet, 'features' | 'priors'>;

export const tokensOf = (question: Question, { stems }: Pick<Settings, 'stems'>): readonly string[] =>
  stems ? question.stems : question.words;

/** Each path's word and phrase tokens, step after step. */
export function pathTokens(
  paths: readonly Path[],
  kb: KnowledgeBase,
  settings: Pick<Settings, 'stems'>,
): string[][] {
  const labels = new Map(kb.predicates.map(({ id, label }) => [id, label]));
  const stepTokens = (step: string, position: number): string[] => {
    const id = predicateOf(step);
    const tokens = predicateTokens(id, tokensOf(parseQuestion(labels.get(id) ?? id), settings));
    return [...(position > 0 ? ['<then>'] : []), ...(isInverse(step) ? ['<inverse>'] : []), ...tokens];
  };
  return paths.map((path) => (path.length > 0 ? path.flatMap(stepTokens) : ['<describe>']));
}

export function encode(
  { question, candidates }: Pick<CandidateSet, 'question' | 'candidates'>,
  vocabulary: Vocabulary,
  paths: PathInventory,
  settings: Settings,
): Encoded {
  const tokens = tokensOf(question, settings);
  const spans = groupsOf(candidates.map(({ mention }) => mention.start * (tokens.length + 1) + mention.end));
  const contexts: number[][] = [];
  candidates.forEach(
    ({ mention }, cell) => (contexts[spans.of[cell]] ??= vocabulary.ids(contextOf(tokens, mention))),
  );
  const cells = {
    contexts: spans.of,
    entities: candidates.map(({ entity }) => entity),
    paths: candidates.map(({ path }) => paths.indexOf(path)),
  };
  return { contexts, cells };
}
