import type { Candidate, QuestionReader } from '@kbqa/candidate-gen';
import type { GraphSpace } from './graph-space.js';
import type { CandidateFact } from './joint-distance.js';

/** Looks up the vectors and labels of each question's candidates. */
export async function candidateFacts(
  found: readonly (readonly Candidate[])[],
  space: GraphSpace,
  { kb, phrasebook }: QuestionReader,
): Promise<CandidateFact[][]> {
  const heads = await space.entities(
    kb,
    found.flatMap((candidates) => candidates.map(({ entity }) => entity)),
  );
  return found.map((candidates) =>
    candidates.map(({ entity, path, mention }) => ({
      head: heads.get(entity)!,
      predicate: space.path(path),
      mention,
      label: phrasebook.path(path).steps.flatMap(({ label }) => label),
    })),
  );
}
