import { invert, type Path } from '@kbqa/kb-index';
import { isThing } from './kind.js';
import { Random } from './random.js';
import type { Example } from './sample-graph.js';
import type { Survey } from './survey.js';
import { unique } from './vocabulary.js';

/** A path, and subjects to ask it of. */
export interface Route {
  path: Path;
  examples: readonly Example[];
}

/** The most chains of each length, from two steps on. */
const MOST_CHAINS = [400, 200];
const SUBJECTS_TRIED = 4;

const isAskable = ({ steps }: Survey, step: string): boolean =>
  Boolean(steps.get(step)?.examples.length && steps.get(step)?.wordings.length);

export const singleSteps = (survey: Survey): Route[] =>
  [...survey.steps.values()]
    .filter(({ step }) => isAskable(survey, step))
    .map(({ step, examples }) => ({ path: [step], examples }));

/** The steps that leave the values of a step. */
export function stepsAfter(survey: Survey, step: string): string[] {
  const [there, back] = [survey.steps.get(step), survey.steps.get(invert(step))];
  if (!there || !back || !isThing(there.kind)) return [];
  // The inverse of a symmetric step has no examples of its own.
  const values = back.wordings.length > 0 ? back.examples : there.examples;
  // Going out and straight back finds others only if the first step's values are shared.
  return unique(values.flatMap(({ steps }) => steps)).filter(
    (next) => isAskable(survey, next) && (next !== back.step || back.many),
  );
}

/** Chains of two to `hops` steps that the survey suggests, bounded in number. */
export function possibleChains(survey: Survey, hops: number): Path[] {
  const random = new Random(survey.seed);
  let paths = singleSteps(survey).map(({ path }) => path);
  return MOST_CHAINS.slice(0, Math.max(hops - 1, 0)).flatMap((most) => {
    const longer = random
      .shuffled(paths)
      .slice(0, most)
      .flatMap((path) => stepsAfter(survey, path[path.length - 1]).map((next) => [...path, next]));
    paths = random.shuffled(longer).slice(0, most);
    return paths;
  });
}

/** Finds subjects from which each chain leads somewhere, and drops the chains that have none. */
export async function routesOf(survey: Survey, chains: readonly Path[], random: Random): Promise<Route[]> {
  const tried = chains.map((path) => ({
    path,
    examples: random.shuffled(survey.steps.get(path[0])?.examples ?? []).slice(0, SUBJECTS_TRIED),
  }));
  const ends = await survey.kb.follow(
    tried.flatMap(({ path, examples }) => examples.map(({ entity }) => ({ subject: entity, path }))),
  );
  let next = 0;
  return tried
    .map(({ path, examples }) => ({ path, examples: examples.filter(() => ends[next++].length > 0) }))
    .filter(({ examples }) => examples.length > 0);
}
