import { buildAdjacency, MAX_PREDICATES } from './adjacency.js';
import { literalType, type Literal, type LiteralType } from './fact.js';
import { groupSize } from './groups.js';
import { ENTITY_TAG } from './index-tables.js';
import { InputError } from './input-error.js';
import { KbIndex } from './kb-index.js';
import type { Entity } from './knowledge-base.js';
import { NameIndex } from './name-index.js';
import { NameCollector } from './name-tables.js';
import { NONE, NumberList } from './number-list.js';
import { isInverse } from './path.js';
import { completeDescription, type PredicateDescription } from './predicate-description.js';
import { DEFAULT_BASE, isIri, isLanguageTag } from './rdf-term.js';
import { StringPool } from './string-pool.js';
import { kindOfDatatype, lookOfText, surveyPredicates } from './value-kind.js';

const MAX_LITERAL_TYPES = 2 ** 16 - 1;

/** Takes facts and names in any order, and keeps no object or string for any of them. */
export class IndexBuilder {
  private readonly terms = new StringPool();
  private readonly predicateIds = new StringPool();
  private readonly subjects = new NumberList();
  private readonly predicates = new NumberList();
  private readonly objects = new NumberList();
  private readonly names = new NameCollector();
  private readonly descriptions = new Map<string, PredicateDescription>();
  private readonly literalTypes: LiteralType[] = [];
  private readonly datatypeTags = new Map<string, number>();
  private readonly languageTags = new Map<string, number>();
  // Files tend to list the facts of a subject, or of a predicate, together.
  private lastSubjectId?: string;
  private lastSubject = NONE;
  private lastPredicateId?: string;
  private lastPredicate = NONE;

  /** The number of an entity. In place of its id, it spares `addFact` a look-up. */
  entity(id: string): Entity {
    return this.terms.intern(id);
  }

  /** A null object says that the subject has this predicate, with its value unknown. Repeats collapse. */
  addFact(subject: string | Entity, predicate: string, object: string | Entity | Literal | null): this {
    if (isInverse(predicate)) {
      throw new InputError(
        `The predicate "${predicate}" begins with ^, which marks an inverse step. Rename it.`,
      );
    }
    const tag = object !== null && typeof object === 'object' ? this.literalTag(object) : ENTITY_TAG;
    if (predicate !== this.lastPredicateId) {
      this.lastPredicate = this.predicateIds.intern(predicate);
      this.lastPredicateId = predicate;
    }
    if (typeof subject === 'string' && subject !== this.lastSubjectId) {
      this.lastSubject = this.entity(subject);
      this.lastSubjectId = subject;
    }
    this.subjects.push(typeof subject === 'string' ? this.lastSubject : subject);
    this.predicates.push(this.lastPredicate);
    if (object === null || typeof object === 'number') this.objects.push(object ?? NONE);
    else this.objects.push(this.terms.intern(typeof object === 'string' ? object : object.text, tag));
    return this;
  }

  /**
   * An id's first name is its main one, and an id with no name is its own name. A name that is not
   * `searchable` is only displayed, as suits a blank node. A blank name is no name.
   */
  addName(id: string, name: string, { searchable = true }: { searchable?: boolean } = {}): this {
    if (name.trim() !== '') this.names.add(this.terms.intern(id), name, searchable);
    else if (!searchable) this.names.add(this.terms.intern(id), id, false);
    return this;
  }

  /** Later descriptions add to earlier ones. A predicate is listed only once it has a fact. */
  describePredicate(id: string, description: PredicateDescription): this {
    const given = Object.entries(description).filter(([, value]) => value !== undefined);
    this.descriptions.set(id, { ...this.descriptions.get(id), ...Object.fromEntries(given) });
    return this;
  }

  /** `base` goes before the ids that are not IRIs, in SPARQL and N-Triples. The builder stays usable. */
  build({ base = DEFAULT_BASE }: { base?: string } = {}): KbIndex {
    if (!isIri(base)) throw new InputError(`The base "${base}" is not an IRI, such as https://example.org/.`);
    const { terms, predicateIds, literalTypes } = this;
    if (predicateIds.size > MAX_PREDICATES) {
      throw new InputError(
        `An index holds up to ${MAX_PREDICATES} predicates. Are the columns in the right order?`,
      );
    }
    const [subjects, predicates, objects] = [
      this.subjects.view(),
      this.predicates.view(),
      this.objects.view(),
    ];
    const counts = { entities: terms.size, predicates: predicateIds.size };
    const forward = buildAdjacency(subjects, predicates, objects, counts);
    const backward = buildAdjacency(objects, predicates, subjects, counts);
    const nameTables = this.names.toTables(terms, backward);

    const names = new NameIndex(nameTables, terms);
    const literalKinds = literalTypes.map(({ datatype }) => kindOfDatatype(datatype));
    const survey = surveyPredicates(forward, predicateIds.size, (entity) => {
      if (terms.tag(entity) !== ENTITY_TAG) return literalKinds[terms.tag(entity) - 1];
      // What has facts of its own is an entity, even if it is called 1984.
      if (groupSize(forward, entity) > 0) return 'entity';
      return lookOfText(names.displayName(entity) ?? terms.text(entity));
    });

    return new KbIndex({
      base,
      terms: terms.toTables(),
      literalTypes: [...literalTypes],
      predicates: survey.map((found, predicate) => {
        const id = predicateIds.text(predicate);
        return { ...completeDescription(id, this.descriptions.get(id)), ...found };
      }),
      descriptions: [...this.descriptions],
      forward,
      backward,
      names: nameTables,
    });
  }

  private literalTag(literal: Literal): number {
    const type = literalType(literal);
    const tags = type.language ? this.languageTags : this.datatypeTags;
    const key = type.language ?? type.datatype;
    const known = tags.get(key);
    if (known !== undefined) return known;
    if (type.language && !isLanguageTag(type.language)) {
      throw new InputError(`"${literal.language}" is not a language tag, such as en or pt-BR.`);
    }
    if (this.literalTypes.length === MAX_LITERAL_TYPES) {
      throw new InputError(`An index holds up to ${MAX_LITERAL_TYPES} datatypes and languages.`);
    }
    tags.set(key, this.literalTypes.push(type));
    return this.literalTypes.length;
  }
}
