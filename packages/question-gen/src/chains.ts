import { invert, isInverse, type Path } from '@kbqa/kb-index';
import { isThing } from './kind.js';
import { memoize } from './memoize.js';
import { Random } from './random.js';
import type { Example } from './sample-graph.js';
import type { Survey } from './survey.js';
import type { StepProfile } from './step-profile.js';

/** A path, and subjects to ask it of. */
export interface Route {
  path: Path;
  examples: readonly Example[];
}

/** The most chains of each length, from two steps on. */
const MOST_CHAINS = [400, 200];
const SUBJECTS_TRIED = 4;

const routesFrom = (profiles: readonly StepProfile[]): Route[] =>
  profiles
    .filter(({ examples, wordings }) => examples.length > 0 && wordings.length > 0)
    .map(({ step, examples }) => ({ path: [step], examples }));

/** The steps that can be asked for alone. */
export const singleSteps = ({ steps }: Survey): Route[] =>
  routesFrom([...steps.values()].filter(({ endsNameless }) => !endsNameless));

/** The steps that a chain can take after this one. */
export function stepsAfter({ steps }: Survey, step: string): string[] {
  const [there, back] = [steps.get(step), steps.get(invert(step))];
  if (!there || !back || !isThing(there.kind)) return [];
  return there.onward.filter((id) => {
    const next = steps.get(id);
    if (!next?.wordings.length || next.endsNameless) return false;
    // A nameless row only joins two things: an order line's price is not its product's.
    if (there.endsNameless) return next !== back && isThing(next.kind) && steps.get(invert(id))?.endsNameless;
    // Going out and straight back finds others only if the first step's values are shared.
    return next.examples.length > 0 && (next !== back || back.many);
  });
}

/** People join tables most, and start from things with facts of their own more than from mere values. */
function oddnessOfStart(profile?: StepProfile): number {
  if (profile?.endsNameless) return 0;
  return profile?.examples.some(({ steps }) => !steps.every(isInverse)) ? 1 : 2;
}

/** Chains of two to `hops` steps that the survey suggests, bounded in number. */
export function possibleChains(survey: Survey, hops: number): Path[] {
  const random = new Random(survey.seed);
  let paths = routesFrom([...survey.steps.values()]).map(({ path }) => path);
  paths = paths.filter(
    ([step]) => isThing(survey.steps.get(invert(step))?.kind ?? 'text') || !isInverse(step),
  );
  const oddness = memoize((step: string) => oddnessOfStart(survey.steps.get(step)));
  const likeliestFirst = (some: Path[]) =>
    random.shuffled(some).sort((a, b) => oddness(a[0]) - oddness(b[0]));
  return MOST_CHAINS.slice(0, Math.max(hops - 1, 0)).flatMap((most) => {
    const longer = likeliestFirst(paths)
      .slice(0, most)
      .flatMap((path) => stepsAfter(survey, path[path.length - 1]).map((next) => [...path, next]));
    paths = likeliestFirst(longer).slice(0, most);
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
