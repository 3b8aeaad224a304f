import {
  invert,
  labelOf,
  words,
  type Entity,
  type KnowledgeBase,
  type Predicate,
  type Value,
} from '@kbqa/kb-index';
import { memoize } from './memoize.js';
import { typeName } from './type-names.js';
import { harmless, unique } from './vocabulary.js';

/** A real entity that questions can name. */
export interface Example {
  entity: Entity;
  id: string;
  name: string;
  /** Declared or inferred, in plain singular words. */
  types: string[];
  typesAreDeclared: boolean;
  /** Whether a question can name it. The rows that join two tables often have no name. */
  named: boolean;
  /** The steps that leave it. */
  steps: readonly string[];
  /** The steps that leave any entity of its name. */
  stepsOfName: readonly string[];
}

export interface PredicateSample {
  predicate: Predicate;
  subjects: Example[];
  /** A few of each subject's values. */
  values: Value[][];
  /** Named values: the subjects of the inverse step. */
  objects: Example[];
  /** Whether a value often has several subjects. */
  shared: boolean;
  symmetric: boolean;
}

/** Subjects are shared out among the steps, so that a graph with many predicates takes no longer. */
const SUBJECTS = { inAll: 12_000, fewest: 2, most: 80 };
const VALUES_KEPT = 8;
const LONGEST_NAME = 80;
const MOST_NAMESAKES = 8;
const CHECKS = 12;

/** Looks at some subjects and values of every predicate, in a few batches. */
export async function sampleGraph(kb: KnowledgeBase): Promise<PredicateSample[]> {
  const share = Math.floor(SUBJECTS.inAll / (2 * kb.predicates.length));
  const limit = Math.min(Math.max(share, SUBJECTS.fewest), SUBJECTS.most);
  const steps = kb.predicates.flatMap(({ id }) => [id, invert(id)]);
  const found = await Promise.all(steps.map(async (step) => kb.subjects(step, limit)));
  const examples = await describe(kb, unique(found.flat()));
  const examplesAt = (at: number) =>
    found[at].flatMap((entity) => examples.get(entity) ?? []).filter(({ named }) => named);

  const all = kb.predicates.map((predicate, at) => ({
    predicate,
    subjects: examplesAt(2 * at),
    objects: examplesAt(2 * at + 1),
  }));
  const values = await followEach(
    kb,
    all.map(({ predicate, subjects }) => [predicate.id, subjects]),
  );
  // One value may have a million subjects, so a graph with many predicates goes without this check.
  const holders = await followEach(
    kb,
    all.map(({ predicate, objects }) => [invert(predicate.id), limit < CHECKS ? [] : spread(objects)]),
  );
  const returned = await followEach(
    kb,
    all.map(({ predicate, subjects }) => {
      const [step, checked] = [invert(predicate.id), subjects.slice(0, CHECKS)];
      return [step, mostly(checked, (example) => example.steps.includes(step)) ? checked : []];
    }),
  );
  const nameless = all.map(({ subjects }, at) =>
    subjects.length > 0 ? [] : holders[at].flatMap((some) => kb.entity(some[0]?.id ?? '') ?? []),
  );
  const rows = await describe(kb, unique(nameless.flat()));

  return all.map((sample, at) => ({
    ...sample,
    subjects: [...sample.subjects, ...nameless[at].flatMap((entity) => rows.get(entity) ?? [])],
    values: values[at].map((some) => some.slice(0, VALUES_KEPT)),
    shared: holders[at].filter((some) => some.length > 1).length >= 0.15 * holders[at].length,
    symmetric: mostly(returned[at], (back, row) => back.length > 0 && idsOf(back) === idsOf(values[at][row])),
  }));
}

const spread = (examples: readonly Example[]): Example[] =>
  examples.filter((_, at) => at % Math.ceil(examples.length / CHECKS) === 0);

const mostly = <T>(items: readonly T[], test: (item: T, at: number) => boolean): boolean =>
  items.length > 0 && items.filter(test).length >= 0.8 * items.length;

const idsOf = (values: readonly Value[]): string =>
  values
    .map(({ id }) => id)
    .sort()
    .join('\t');

async function followEach(
  kb: KnowledgeBase,
  groups: [step: string, from: Example[]][],
): Promise<Value[][][]> {
  const results = await kb.follow(
    groups.flatMap(([step, from]) => from.map(({ entity }) => ({ subject: entity, path: [step] }))),
  );
  let next = 0;
  return groups.map(([, from]) => from.map(() => results[next++]));
}

async function describe(kb: KnowledgeBase, entities: Entity[]): Promise<Map<Entity, Example>> {
  const values = entities.map((entity) => kb.value(entity));
  const namesakes = values.map(({ name }, at) =>
    firstBearers(kb, name).filter((other) => other !== entities[at]),
  );
  const [steps, types, otherSteps] = await Promise.all([
    kb.steps(entities),
    kb.types(entities),
    kb.steps(namesakes.flat()),
  ]);
  let next = 0;
  const nameOfType = memoize((name: string) => typeName(labelOf(name)));
  const examples = entities.map((entity, at) => {
    const { id, name } = values[at];
    const stepsOfName =
      namesakes[at].length > 0
        ? unique([...steps[at], ...namesakes[at].flatMap(() => otherSteps[next++])])
        : steps[at];
    const declared = unique(types[at].map((type) => nameOfType(type.name))).filter(isSayable);
    const named = kb.names.isNamed(entity) && name.length <= LONGEST_NAME && words(name).length > 0;
    return {
      entity,
      id,
      name,
      named,
      types: declared,
      typesAreDeclared: declared.length > 0,
      steps: steps[at],
      stepsOfName,
    };
  });
  return new Map(examples.map((example) => [example.entity, example]));
}

function firstBearers({ names }: KnowledgeBase, text: string): Entity[] {
  const entities = names.bearers(text);
  return Array.from({ length: Math.min(entities.length, MOST_NAMESAKES) }, (_, at) => entities[at]);
}

/** Ontologies are full of classes that nobody says, such as "Q5", "spatial thing" or "Wikicat 1970s American films". */
const isSayable = (type: string): boolean =>
  /^\p{L}+( \p{L}+){0,2}$/u.test(type) &&
  !harmless.has(type) &&
  !/\b(agent|entity|individual|object|resource|thing|yago|wikicat)\b/.test(type);
