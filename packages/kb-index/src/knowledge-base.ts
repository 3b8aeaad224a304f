import type { NameIndex } from './name-index.js';
import type { Path } from './path.js';

/** A knowledge base's own number for an entity or a literal. It stays the same when saved and opened. */
export type Entity = number;

/** A local index answers at once, and a remote store later. */
export type Awaitable<T> = T | Promise<T>;

export interface Value {
  /** As the input spelled it. For a literal, its text. */
  id: string;
  name: string;
  /** Present on literals only: an XSD or other datatype IRI. */
  datatype?: string;
  language?: string;
}

export type ValueKind = 'entity' | 'number' | 'date' | 'boolean' | 'text';

export interface Predicate {
  /** As the input spelled it. */
  id: string;
  /** Plain words: the declared label, or else the id split into words. */
  label: string;
  /** Other declared labels. */
  aliases: readonly string[];
  comment?: string;
  /** The unit of its numbers, where the user gave one. */
  unit?: string;
  /** What most of its known values are. */
  valueKind: ValueKind;
  /** Whether its values are the types of its subjects, as with `rdf:type`. */
  givesType: boolean;
  facts: number;
}

export interface Query {
  subject: Entity;
  path: Path;
}

/** Which of a long list of values to give. */
export interface PageRange {
  offset: number;
  limit: number;
}

export interface Page {
  values: Value[];
  /** How many values there are on all pages. */
  total: number;
}

/** Facts that may live anywhere. Names and predicates are always local; look-ups of facts come in batches. */
export interface KnowledgeBase {
  /** What goes before an id that is not an IRI, in SPARQL. */
  readonly base?: string;
  /** Whether the facts are in memory, where they never change and a look-up costs next to nothing. */
  readonly isLocal?: boolean;
  readonly predicates: readonly Predicate[];
  readonly names: NameIndex;
  entity(id: string): Entity | undefined;
  value(entity: Entity): Value;
  /** The steps that leave each entity: its predicates, even with an unknown value, and its `^inverse` ones. */
  steps(entities: readonly Entity[]): Awaitable<(readonly string[])[]>;
  /**
   * The distinct known values at the end of each path. A chain never returns to its subject.
   * The empty path describes the subject: it gives the values of its own facts, names aside.
   */
  follow(queries: readonly Query[]): Awaitable<Value[][]>;
  /** A part of what `follow` gives, in an order that stays the same. */
  followPage(queries: readonly Query[], range: PageRange): Awaitable<Page[]>;
  /** Each entity's types, through the predicates that give one. */
  types(entities: readonly Entity[]): Awaitable<Value[][]>;
  /** How many facts each entity is the subject of. */
  factCounts(entities: readonly Entity[]): Awaitable<number[]>;
  /** Up to `limit` named entities that a step leaves, spread over all of them, and the same at every call. */
  subjects(step: string, limit: number): Awaitable<Entity[]>;
  /** The SPARQL whose results are what `follow` gives, or their count, or whether `object` is among them. */
  sparql(query: Query, form?: 'values' | 'count' | { object: Entity }): string;
}
