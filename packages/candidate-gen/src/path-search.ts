import {
  invert,
  pathKey,
  type Entity,
  type KnowledgeBase,
  type Path,
  type Query,
  type Value,
} from '@kbqa/kb-index';

/** How many of a path's values are asked which steps lead on. */
const VALUES_TO_TRY = 32;

/** Whether values are just these answers, which may be given as ids or as names. `values` may be the first of `total`. */
export function givesAnswers(
  values: readonly Value[],
  answers: readonly string[],
  total = values.length,
): boolean {
  const wanted = new Set(answers);
  if (total === 0 || total !== wanted.size) return false;
  const byName = new Map(answers.map((answer) => [answer.trim().toLowerCase(), answer]));
  const met = values.map(({ id, name }) => (wanted.has(id) ? id : byName.get(name.toLowerCase())));
  // Two values of one name meet one answer between them, and leave another unmet.
  return !met.includes(undefined) && new Set(met).size === values.length;
}

/** The steps by which a path could arrive at an answer. */
export async function stepsInto(answer: string, kb: KnowledgeBase): Promise<Set<string>> {
  const entities = [kb.entity(answer), ...kb.names.bearers(answer)];
  const steps = await kb.steps(entities.filter((entity) => entity !== undefined));
  return new Set(steps.flat().map(invert));
}

/** Every path of up to `hops` steps from a subject that ends in one of `lastSteps`. */
export async function pathsFrom(
  subject: Entity,
  lastSteps: ReadonlySet<string>,
  hops: number,
  kb: KnowledgeBase,
): Promise<Query[]> {
  const [first] = await kb.steps([subject]);
  let frontier: Path[] = first.map((step) => [step]);
  const paths = new Map(frontier.map((path) => [pathKey(path), path]));
  for (let length = 2; length <= hops; length++) {
    const values = await kb.follow(frontier.map((path) => ({ subject, path })));
    const longer: Path[] = [];
    for (const [at, path] of frontier.entries()) {
      const ends = values[at].slice(0, VALUES_TO_TRY).map(({ id }) => kb.entity(id));
      const steps = await kb.steps(ends.filter((entity) => entity !== undefined));
      for (const step of new Set(steps.flat())) longer.push([...path, step]);
    }
    for (const path of (frontier = longer)) paths.set(pathKey(path), path);
  }
  return [...paths.values()]
    .filter((path) => lastSteps.has(path[path.length - 1]))
    .map((path) => ({ subject, path }));
}
