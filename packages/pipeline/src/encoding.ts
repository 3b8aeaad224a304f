import { predicateTokens, type Vocabulary } from '@kbqa/bayesian-bilstm/fused';
import {
  contextOf,
  parseQuestion,
  type Candidate,
  type CandidateSet,
  type PathInventory,
  type Question,
} from '@kbqa/candidate-gen';
import type { Cells } from '@kbqa/joint-scorer';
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
  const contexts: number[][] = [];
  const contextOfSpan = new Map<number, number>();
  const contextFor = ({ mention }: Candidate): number => {
    const span = mention.start * (tokens.length + 1) + mention.end;
    if (!contextOfSpan.has(span))
      contextOfSpan.set(span, contexts.push(vocabulary.ids(contextOf(tokens, mention))) - 1);
    return contextOfSpan.get(span)!;
  };
  // There may be thousands, and those of one mention mostly stand together.
  let context = 0;
  const cells = {
    contexts: candidates.map((candidate, cell) =>
      cell > 0 && candidate.mention === candidates[cell - 1].mention
        ? context
        : (context = contextFor(candidate)),
    ),
    entities: candidates.map(({ entity }) => entity),
    paths: candidates.map(({ path }) => paths.indexOf(path)),
  };
  return { contexts, cells };
}
