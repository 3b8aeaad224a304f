import { copyWithChanges, type Changes } from './changes.js';
import { namePairs, type Fact, type Names } from './fact.js';
import { Graph, type StepNumber } from './graph.js';
import { group, groupSize, type Groups } from './groups.js';
import { IndexBuilder } from './index-builder.js';
import { decodeTables, encodeTables } from './index-format.js';
import { ENTITY_TAG, type IndexTables } from './index-tables.js';
import type { Entity, KnowledgeBase, Page, PageRange, Predicate, Query, Value } from './knowledge-base.js';
import { nTriples } from './n-triples.js';
import { NameIndex } from './name-index.js';
import { NONE } from './number-list.js';
import { describes, invert } from './path.js';
import { writeSparql } from './sparql.js';
import { StringPool } from './string-pool.js';

/** A knowledge base in memory. It never changes, and it answers at once. */
export class KbIndex implements KnowledgeBase {
  /** The number of facts, those with an unknown value included. */
  readonly size: number;
  /** The number of entities and literals. They are numbered from zero. */
  readonly entityCount: number;
  /** What goes before an id that is not an IRI, in SPARQL and N-Triples. */
  readonly base: string;
  readonly isLocal = true;
  readonly predicates: readonly Predicate[];
  readonly names: NameIndex;
  private readonly terms: StringPool;
  private readonly graph: Graph;
  private readonly stepIds: readonly string[];
  private readonly stepNumbers: ReadonlyMap<string, StepNumber>;
  private readonly typeSteps: readonly StepNumber[];
  private subjectsByStep?: Groups;

  /** Use `KbIndex.from`, `KbIndex.fromBytes` or an `IndexBuilder`. */
  constructor(private readonly tables: IndexTables) {
    this.base = tables.base;
    this.predicates = tables.predicates;
    this.size = tables.forward.targets.length;
    this.terms = new StringPool(tables.terms);
    this.entityCount = this.terms.size;
    this.names = new NameIndex(tables.names, this.terms);
    this.graph = new Graph(tables.forward, tables.backward);
    this.stepIds = this.predicates.flatMap(({ id }) => [id, invert(id)]);
    this.stepNumbers = new Map(this.stepIds.map((step, number) => [step, number]));
    this.typeSteps = this.predicates.flatMap(({ givesType }, predicate) =>
      givesType ? [predicate * 2] : [],
    );
  }

  static from(facts: Iterable<Fact>, names: Names = []): KbIndex {
    const builder = new IndexBuilder();
    for (const [subject, predicate, object] of facts) builder.addFact(subject, predicate, object);
    for (const [id, name] of namePairs(names)) builder.addName(id, name);
    return builder.build();
  }

  /** The index reads the bytes where they lie, so leave them unchanged. `file` names them in errors. */
  static fromBytes(bytes: Uint8Array, { file }: { file?: string } = {}): KbIndex {
    return new KbIndex(decodeTables(bytes, file));
  }

  /** The entity with this id, or else a literal with this text. */
  entity(id: string): Entity | undefined {
    const earliest = this.terms.find(id);
    if (earliest === undefined || this.terms.tag(earliest) === ENTITY_TAG) return earliest;
    return this.terms.find(id, ENTITY_TAG) ?? earliest;
  }

  value(entity: Entity): Value {
    const tag = this.terms.tag(entity) as number | undefined;
    if (tag === undefined) throw new RangeError(`This index has no entity numbered ${entity}.`);
    const id = this.terms.text(entity);
    if (tag === ENTITY_TAG) return { id, name: this.names.displayName(entity) ?? id };
    const { datatype, language } = this.tables.literalTypes[tag - 1];
    return language ? { id, name: id, datatype, language } : { id, name: id, datatype };
  }

  steps(entities: readonly Entity[]): string[][] {
    return entities.map((entity) => this.graph.steps(entity).map((step) => this.stepIds[step]));
  }

  follow(queries: readonly Query[]): Value[][] {
    return queries.map((query) => this.reach(query).map((entity) => this.value(entity)));
  }

  followPage(queries: readonly Query[], { offset, limit }: PageRange): Page[] {
    return queries.map((query) => {
      const all = this.reach(query);
      return {
        values: all.slice(offset, offset + limit).map((entity) => this.value(entity)),
        total: all.length,
      };
    });
  }

  /** What `follow` gives, as numbers. It makes no strings, so it suits counting and paging a long answer. */
  reach({ subject, path }: Query): Entity[] {
    if (path.length === 0) {
      const own = this.steps([subject])[0].filter(describes);
      return [...new Set(own.flatMap((step) => this.reach({ subject, path: [step] })))];
    }
    const steps = path.map((step) => this.stepNumbers.get(step));
    return steps.every((step) => step !== undefined) ? this.graph.reach(subject, steps) : [];
  }

  types(entities: readonly Entity[]): Value[][] {
    return entities.map((entity) => {
      const types = new Set(this.typeSteps.flatMap((step) => this.graph.reach(entity, [step])));
      return Array.from(types, (type) => this.value(type));
    });
  }

  factCounts(entities: readonly Entity[]): number[] {
    return entities.map((entity) => groupSize(this.tables.forward, entity));
  }

  subjects(step: string, limit: number): Entity[] {
    const number = this.stepNumbers.get(step);
    if (number === undefined) return [];
    // Only training asks for these, so they are not saved.
    this.subjectsByStep ??= this.graph.subjectsByStep(this.stepIds.length, (entity) =>
      this.names.isNamed(entity),
    );
    const all = group(this.subjectsByStep, number);
    const length = Math.min(Math.floor(limit), all.length);
    return Array.from({ length }, (_, at) => all[Math.floor((at * all.length) / length)]);
  }

  sparql({ subject, path }: Query, form: 'values' | 'count' | { object: Entity } = 'values'): string {
    const termForm = typeof form === 'string' ? form : { object: this.value(form.object) };
    return writeSparql({ subject: this.value(subject), path }, termForm, this.base);
  }

  /** Every fact, subject by subject. */
  *facts(): Generator<Fact> {
    const { starts, predicates, targets } = this.tables.forward;
    for (let entity = 0; entity < this.entityCount; entity++) {
      if (starts[entity] === starts[entity + 1]) continue;
      const subject = this.terms.text(entity);
      for (let row = starts[entity]; row < starts[entity + 1]; row++) {
        yield [subject, this.predicates[predicates[row]].id, this.object(targets[row])];
      }
    }
  }

  /** A new index, with its own entity numbers. It takes about as long as building this one did. */
  withChanges(changes: Changes): KbIndex {
    const builder = new IndexBuilder();
    for (const [id, description] of this.tables.descriptions) builder.describePredicate(id, description);
    copyWithChanges(this, changes, builder);
    return builder.build({ base: this.base });
  }

  toBytes(): Uint8Array {
    return encodeTables(this.tables);
  }

  /** Lines with no line break: the facts with a known value, then names as `rdfs:label` and `skos:altLabel`. */
  toNTriples({ names = true }: { names?: boolean } = {}): Generator<string> {
    return nTriples(this, names);
  }

  private object(target: Entity): Fact[2] {
    if (target === NONE) return null;
    const [text, tag] = [this.terms.text(target), this.terms.tag(target)];
    return tag === ENTITY_TAG ? text : { text, ...this.tables.literalTypes[tag - 1] };
  }
}
