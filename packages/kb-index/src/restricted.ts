import type { Entity, KnowledgeBase, Query, Value } from './knowledge-base.js';
import { describes, predicateOf } from './path.js';
import { writeTerm } from './rdf-term.js';

/** A view in which only these predicates have facts. Entities keep their numbers and their names. */
export function restrictTo(kb: KnowledgeBase, allowed: ReadonlySet<string>): KnowledgeBase {
  const isAllowed = (step: string): boolean => allowed.has(predicateOf(step));
  const isPlain = ({ path }: Query): boolean => path.length > 0 && path.every(isAllowed);
  const predicates = kb.predicates.filter(({ id }) => allowed.has(id));
  const typeSteps = predicates.filter(({ givesType }) => givesType).map(({ id }) => id);

  const steps = async (entities: readonly Entity[]): Promise<string[][]> =>
    (await kb.steps(entities)).map((each) => each.filter(isAllowed));

  /** For each subject, the distinct values of all its given steps, in one batch of look-ups. */
  async function gather(subjects: readonly Entity[], stepsOf: (at: number) => string[]): Promise<Value[][]> {
    const queries = subjects.map((subject, at) => stepsOf(at).map((step) => ({ subject, path: [step] })));
    const values = await kb.follow(queries.flat());
    let next = 0;
    return queries.map(({ length }) => {
      const own = values.slice(next, (next += length)).flat();
      return [...new Map(own.map((value) => [writeTerm(value), value])).values()];
    });
  }

  /** What a description gives, and nothing for a path with a hidden step. */
  async function followOthers(queries: readonly Query[]): Promise<Value[][]> {
    const subjects = queries.map(({ subject }) => subject);
    const own = await steps(subjects);
    return gather(subjects, (at) => (queries[at].path.length === 0 ? own[at].filter(describes) : []));
  }

  const view: KnowledgeBase = {
    base: kb.base,
    isLocal: kb.isLocal,
    predicates,
    names: kb.names,
    entity: (id) => kb.entity(id),
    value: (entity) => kb.value(entity),
    steps,
    follow: async (queries) =>
      (await view.followPage(queries, { offset: 0, limit: Infinity })).map(({ values }) => values),
    async followPage(queries, range) {
      const plain = (await kb.followPage(queries.filter(isPlain), range)).reverse();
      const others = (await followOthers(queries.filter((query) => !isPlain(query)))).reverse();
      return queries.map((query) => {
        if (isPlain(query)) return plain.pop()!;
        const all = others.pop()!;
        return { values: all.slice(range.offset, range.offset + range.limit), total: all.length };
      });
    },
    types: (entities) => gather(entities, () => typeSteps),
    factCounts: (entities) => kb.factCounts(entities),
    subjects: (step, limit) => (isAllowed(step) ? kb.subjects(step, limit) : []),
    sparql(query, form) {
      const sparql = kb.sparql(query, form);
      if (query.path.length > 0) return sparql;
      const listed = predicates.map(({ id }) => writeTerm({ id }, kb.base)).join(', ');
      return `${sparql.slice(0, -1)}FILTER(?predicate IN (${listed})) }`;
    },
  };
  return view;
}
