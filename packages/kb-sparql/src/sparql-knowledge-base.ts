import {
  InputError,
  invert,
  isInverse,
  pathPattern,
  predicateOf,
  writeSparql,
  writeTerm,
  type Entity,
  type KnowledgeBase,
  type NameIndex,
  type Page,
  type PageRange,
  type Path,
  type Predicate,
  type Query,
  type Term,
  type Value,
} from '@kbqa/kb-index';
import { batched } from './batches.js';
import { decodeCatalogue, encodeCatalogue, type Catalogue, type Files } from './catalogue.js';
import { Client, type RequestOptions } from './client.js';
import { splitAddress } from './credentials.js';
import { datasetClauses } from './dataset.js';
import { Pager } from './pager.js';
import { valuePattern } from './patterns.js';
import { isLiteral, termKey } from './results.js';
import { sampleSubjects } from './sample-subjects.js';
import { bySubject } from './subject-tables.js';
import { ValueReader } from './value-reader.js';

/** A shorter answer is fetched whole, in one request with others. */
const LONG_ANSWER = 1000;

/** A knowledge base whose names are here, and whose facts are asked of a store at every look-up. */
export class SparqlKnowledgeBase implements KnowledgeBase {
  /** The endpoint's address, with no credentials. */
  readonly url: string;
  readonly predicates: readonly Predicate[];
  readonly names: NameIndex;
  private readonly pager: Pager;
  private readonly reader: ValueReader;
  private readonly places: ReadonlyMap<string, number>;

  private readonly valuesOf = batched((path: Path, entities) =>
    this.reader.follow(this.terms(entities), path),
  );
  private readonly countOf = batched((path: Path, entities) => this.reader.count(this.terms(entities), path));
  private readonly factCountOf = batched((_: null, entities) => this.reader.countFacts(this.terms(entities)));
  private readonly stepsOf = batched((inverse: boolean, entities) => this.findSteps(entities, inverse));

  /** Use `connect` or `SparqlKnowledgeBase.fromFiles`. */
  constructor(
    private readonly catalogue: Catalogue,
    options: RequestOptions,
  ) {
    this.url = splitAddress(catalogue.url).url;
    this.predicates = catalogue.predicates;
    this.names = catalogue.terms.names;
    this.pager = new Pager(new Client(this.url, options), datasetClauses(catalogue));
    this.reader = new ValueReader(this.pager, catalogue);
    this.places = new Map(this.predicates.map(({ id }, place) => [id, place]));
  }

  /** Opens what `toFiles` gave. It sends nothing until the first look-up. */
  static fromFiles(files: Files, options: RequestOptions = {}): SparqlKnowledgeBase {
    const catalogue = decodeCatalogue(files);
    if (options.credentials && !options.credentials.origin) {
      // Files may come from anyone, and name any host.
      throw new InputError(
        `The facts are at ${new URL(catalogue.url).origin}, and the credentials do not say which store they are for. ` +
          'If you trust it with them, set KBQA_SPARQL_ORIGIN, or their "origin" in code, to that address.',
      );
    }
    return new SparqlKnowledgeBase(catalogue, options);
  }

  /** The address, the names and the predicates. They hold no facts and no credentials. */
  toFiles(): Record<string, Uint8Array> {
    return encodeCatalogue(this.catalogue);
  }

  entity(id: string): Entity | undefined {
    return this.catalogue.terms.entity(id);
  }

  value(entity: Entity): Value {
    return this.catalogue.terms.value(entity);
  }

  async steps(entities: readonly Entity[]): Promise<string[][]> {
    const stepsOfEntity = async (entity: Entity) => {
      const directions = isLiteral(this.value(entity)) ? [true] : [false, true];
      return (await Promise.all(directions.map((inverse) => this.stepsOf(inverse, entity)))).flat();
    };
    return Promise.all(entities.map(stepsOfEntity));
  }

  async follow(queries: readonly Query[]): Promise<Value[][]> {
    return Promise.all(queries.map((query) => this.followOne(query)));
  }

  async followPage(queries: readonly Query[], { offset, limit }: PageRange): Promise<Page[]> {
    const pageOf = async ({ subject, path }: Query): Promise<Page> => {
      const total = this.canFollow({ subject, path }) ? await this.countOf(path, subject) : 0;
      if (total > LONG_ANSWER) {
        const length = Math.min(limit, total - offset);
        return { values: await this.reader.range(this.value(subject), path, offset, length), total };
      }
      const values = total > 0 ? await this.valuesOf(path, subject) : [];
      return { values: values.slice(offset, offset + limit), total: values.length };
    };
    return Promise.all(queries.map(pageOf));
  }

  async types(entities: readonly Entity[]): Promise<Value[][]> {
    const paths = this.predicates.filter(({ givesType }) => givesType).map(({ id }) => [id]);
    return Promise.all(
      entities.map(async (subject) => {
        const types = (await this.follow(paths.map((path) => ({ subject, path })))).flat();
        return [...new Map(types.map((type) => [termKey(type), type])).values()];
      }),
    );
  }

  async factCounts(entities: readonly Entity[]): Promise<number[]> {
    return Promise.all(
      entities.map(async (entity) => (isLiteral(this.value(entity)) ? 0 : this.factCountOf(null, entity))),
    );
  }

  async subjects(step: string, limit: number): Promise<Entity[]> {
    if (!this.places.has(predicateOf(step)) || !(limit >= 1)) return [];
    return sampleSubjects(this.pager, this.catalogue.terms, step, Math.floor(limit));
  }

  sparql({ subject, path }: Query, form: 'values' | 'count' | { object: Entity } = 'values'): string {
    const term = this.value(subject);
    const written = writeTerm(term);
    const from = datasetClauses(this.catalogue);
    return writeSparql(
      { subject: term, path },
      typeof form === 'string' ? form : { object: this.value(form.object) },
    )
      .replace(pathPattern(written, path), () => valuePattern(written, path, this.catalogue))
      .replace(/(WHERE )?\{/, (opening) => (from ? `${from} ${opening}` : opening));
  }

  private terms(entities: readonly Entity[]): Term[] {
    return entities.map((entity) => this.value(entity));
  }

  private async followOne(query: Query): Promise<Value[]> {
    return this.canFollow(query) ? [...(await this.valuesOf(query.path, query.subject))] : [];
  }

  private canFollow({ subject, path }: Query): boolean {
    if (!path.every((step) => this.places.has(predicateOf(step)))) return false;
    return isInverse(path.at(0) ?? '') || !isLiteral(this.value(subject));
  }

  private async findSteps(entities: readonly Entity[], inverse: boolean): Promise<string[][]> {
    const triple = inverse ? '?other ?predicate ?subject' : '?subject ?predicate ?other';
    const found = await bySubject(this.terms(entities), async ({ clause, key }) => {
      const places = new Map<string, number[]>();
      for (const row of await this.pager.all({
        variables: `?${key} ?predicate`,
        pattern: `${clause} ${triple}`,
      })) {
        // A predicate that the store has gained since has no description yet.
        const place = this.places.get(row.predicate.id);
        if (place !== undefined) places.set(row[key].id, [...(places.get(row[key].id) ?? []), place]);
      }
      return places;
    });
    const stepAt = (place: number) =>
      inverse ? invert(this.predicates[place].id) : this.predicates[place].id;
    return found.map((places = []) => places.sort((one, other) => one - other).map(stepAt));
  }
}
