import { accountOf, isRuledOut, type CandidateSet } from '@kbqa/candidate-gen';
import { dot, withoutName, type Embeddings } from './embeddings.js';
import type { Prototypes } from './prototypes.js';

/** Each mention costs a pass through the encoder, so only the model's likeliest are compared. */
const MOST_MENTIONS = 4;
/** A candidate that leaves more words than this unexplained is no paraphrase. */
const MOST_UNEXPLAINED = 12;

/** How close a question is to a candidate's path, from about 0 for unrelated to 1 for the same. */
export interface Resemblance {
  /** The candidate's place in its set. */
  cell: number;
  /** Of the whole question to the path's training questions. */
  question: number;
  /** Of each unexplained word to the nearest of the path's own wordings. */
  words: number[];
}

export async function resemblancesOf(
  { question, candidates, priors, accounts }: CandidateSet,
  scores: readonly number[],
  { steps, floor }: Prototypes,
  embeddings: Embeddings,
): Promise<Resemblance[]> {
  const closeness = (a: Float32Array, b: Float32Array): number => (dot(a, b) - floor) / (1 - floor);
  const contexts = new Set<string>();
  const resemblances: Resemblance[] = [];
  for (const cell of [...scores.keys()].sort((a, b) => scores[b] - scores[a])) {
    const { mention, path } = candidates[cell];
    const prototypes = path.flatMap((step) => steps.get(step) ?? []);
    if (isRuledOut(priors[cell]) || prototypes.length === 0) continue;
    const context = withoutName(question, mention);
    if (contexts.size < MOST_MENTIONS) contexts.add(context);
    if (!contexts.has(context)) continue;
    const { unexplained } = accountOf(candidates[cell], accounts);
    if (unexplained.length > MOST_UNEXPLAINED) continue;

    const [whole, ...words] = await embeddings.of([context, ...unexplained.map((at) => question.words[at])]);
    const wordings = prototypes.flatMap((each) => each.wordings);
    resemblances.push({
      cell,
      question:
        prototypes.reduce((sum, each) => sum + closeness(whole, each.question), 0) / prototypes.length,
      words: words.map((word) => Math.max(...wordings.map((wording) => closeness(word, wording)))),
    });
  }
  return resemblances;
}
