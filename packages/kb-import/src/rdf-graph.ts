import { InputError, XSD_STRING, type Entity } from '@kbqa/kb-index';
import type { Quad, Term } from '@rdfjs/types';

/** An IRI or a blank node. There is one object for each, so they compare by identity. */
export interface Resource {
  readonly id: string;
  readonly text?: undefined;
  /** Its number in the index, once a fact about it has gone there. Only then does it need a name. */
  entity: Entity | undefined;
}

export interface Literal {
  readonly text: string;
  readonly datatype?: string;
  readonly language?: string;
}

/** `null` is a value that exists but is unknown. */
export type RdfObject = Resource | Literal | null;

export const isResource = (object: RdfObject): object is Resource =>
  object !== null && object.text === undefined;
export const isLiteral = (object: RdfObject): object is Literal => object?.text !== undefined;
export const isBlank = ({ id }: Resource): boolean => id.startsWith('_:');

/** One predicate's facts, in two arrays so that a fact needs no object of its own. */
export class Pairs {
  readonly subjects: Resource[] = [];
  readonly objects: RdfObject[] = [];

  add(subject: Resource, object: RdfObject): void {
    this.subjects.push(subject);
    this.objects.push(object);
  }

  /** Visits the facts that are there when it is called. */
  forEach(visit: (subject: Resource, object: RdfObject) => void): void {
    const { length } = this.subjects;
    for (let at = 0; at < length; at++) visit(this.subjects[at], this.objects[at]);
  }
}

/** Just under what a `Map` holds. */
const MAX_RESOURCES = 16_000_000;

/** A parser's strings are slices that keep its whole buffer alive. This copies one out. */
const detached = (text: string): string => (text.length < 13 ? text : ` ${text}`.slice(1));

/** All RDF of one import. It is held until the end, since a label or a declaration may follow the facts it bears on. */
export class RdfGraph {
  readonly resources = new Map<string, Resource>();
  readonly facts = new Map<string, Pairs>();
  /** Facts about quoted triples, which are left out. */
  quotedTriples = 0;
  private readonly tags = new Map<string, string>();
  private blankNodes = 0;

  resource(id: string): Resource {
    let resource = this.resources.get(id);
    if (resource) return resource;
    if (this.resources.size === MAX_RESOURCES) {
      throw new InputError(
        'RDF import takes up to 16 million IRIs and blank nodes. Choose fewer files or graphs.',
      );
    }
    resource = { id: detached(id), entity: undefined };
    this.resources.set(resource.id, resource);
    return resource;
  }

  pairs(predicate: string): Pairs {
    let pairs = this.facts.get(predicate);
    if (!pairs) this.facts.set(detached(predicate), (pairs = new Pairs()));
    return pairs;
  }

  /** Visits the facts of a predicate whose objects are resources. */
  forEachLink(predicate: string, visit: (subject: Resource, object: Resource) => void): void {
    this.facts.get(predicate)?.forEach((subject, object) => {
      if (isResource(object)) visit(subject, object);
    });
  }

  /** Each subject's first value of a predicate that has one value a subject. */
  valueBySubject(predicate: string): Map<Resource, RdfObject> {
    const values = new Map<Resource, RdfObject>();
    this.facts.get(predicate)?.forEach((subject, object) => {
      if (!values.has(subject)) values.set(subject, object);
    });
    return values;
  }

  /** Replaces every predicate's facts by those that `rewrite` adds to `kept`. */
  rewrite(rewrite: (kept: Pairs, subject: Resource, predicate: string, object: RdfObject) => void): void {
    for (const [predicate, pairs] of this.facts) {
      const kept = new Pairs();
      pairs.forEach((subject, object) => rewrite(kept, subject, predicate, object));
      if (kept.subjects.length > 0) this.facts.set(predicate, kept);
      else this.facts.delete(predicate);
    }
  }

  /** A reader for the quads of one source. Blank nodes belong to their source, and are numbered as they are met. */
  reader(): (quad: Quad) => void {
    const blanks = new Map<string, Resource>();
    const resourceOf = ({ termType, value }: Term): Resource => {
      if (termType !== 'BlankNode') return this.resource(value);
      let blank = blanks.get(value);
      if (!blank) blanks.set(detached(value), (blank = this.resource(`_:b${++this.blankNodes}`)));
      return blank;
    };
    let last: Resource | undefined;
    return ({ subject, predicate, object }) => {
      if (subject.termType === 'Quad' || object.termType === 'Quad') return void this.quotedTriples++;
      if (subject.termType === 'BlankNode' || last?.id !== subject.value) last = resourceOf(subject);
      this.pairs(predicate.value).add(
        last,
        object.termType === 'Literal' ? this.literalOf(object) : resourceOf(object),
      );
    };
  }

  private literalOf(term: Term & { termType: 'Literal' }): Literal {
    const text = detached(term.value);
    const { language } = term;
    if (language) return { text, datatype: undefined, language: this.shared(language.toLowerCase()) };
    const datatype = term.datatype.value;
    return {
      text,
      datatype: datatype === XSD_STRING ? undefined : this.shared(datatype),
      language: undefined,
    };
  }

  private shared(tag: string): string {
    let known = this.tags.get(tag);
    if (known === undefined) this.tags.set((known = detached(tag)), known);
    return known;
  }
}
