import { unescape } from 'node:querystring';
import { XSD, type Fact, type KbIndex, type Value } from '@kbqa/kb-index';
import { objectText } from './fact-changes.js';

export const SUBJECTS_TO_SAMPLE = 50;

/** The table that a row's id belongs to: `product` for `product/1`. */
export const tableOf = (id: string): string | undefined => /^([^/:]+)\//.exec(id)?.[1];

/** Spells what a small file says as the knowledge base spells it, since the file alone cannot tell. */
export class Spelling {
  private readonly samples = new Map<string, Value[]>();

  constructor(private readonly kb: KbIndex) {}

  /** The id itself if it is known, or else the one entity of that name. It also reads the IRIs of our SPARQL. */
  entity(given: string, accepts: (id: string) => boolean = () => true): string | undefined {
    const { kb } = this;
    const text = this.withoutBase(given);
    const entity = kb.entity(text);
    if (entity !== undefined && !kb.value(entity).datatype && accepts(text)) return text;
    const named = Array.from(kb.names.bearers(text), (each) => kb.value(each)).filter(
      (value) => !value.datatype && value.name.toLowerCase() === text.toLowerCase() && accepts(value.id),
    );
    return named.length === 1 ? named[0].id : undefined;
  }

  /** The id itself if it is known, or else the one predicate with that label or header. The subject's own come first. */
  predicate(given: string, subject?: string): string | undefined {
    const text = this.withoutBase(given);
    if (this.kb.predicates.some(({ id }) => id === text)) return text;
    const labelled = this.kb.predicates.filter(({ id, label }) => label === text || id.endsWith(`.${text}`));
    const entity = subject === undefined ? undefined : this.kb.entity(subject);
    const [steps = []] = entity === undefined ? [] : this.kb.steps([entity]);
    const own = labelled.filter(({ id }) => steps.includes(id));
    return [own, labelled].find(({ length }) => length === 1)?.[0].id;
  }

  /** A link where the predicate's other values are links, and a literal where they are literals. */
  object(fact: Fact): Fact[2] {
    const [, predicate, object] = fact;
    const text = objectText(fact);
    if (text === null) return null;
    const values = this.valuesOf(predicate);
    const entities = values.filter(({ datatype }) => !datatype);
    if (values.length > 0 && entities.length === 0)
      return typeof object === 'string' ? literalLike(values[0], text) : object;

    const table = entities.length > 0 ? tableOf(entities[0].id) : undefined;
    if (table !== undefined && entities.every(({ id }) => tableOf(id) === table)) {
      const byKey = `${table}/${text.replaceAll(' ', '_')}`;
      const row = this.entity(byKey) ?? this.entity(text, (id) => tableOf(id) === table);
      // The row that a key points at may be added later, or by another file.
      return row ?? (tableOf(text) === table ? text : byKey);
    }
    if (typeof object !== 'string') return object;
    const entity = this.entity(text);
    if (entity === undefined) return this.withoutBase(text);
    // As in an import, a city that is spelled like a row of some table is no link to that row.
    const isAlike = entities.length === 0 || entities.some(({ id }) => tableOf(id) === tableOf(entity));
    return isAlike || entity === this.withoutBase(text) ? entity : { text };
  }

  withoutBase(id: string): string {
    const { base } = this.kb;
    return id.startsWith(base) ? unescape(id.slice(base.length)) : id;
  }

  private valuesOf(predicate: string): Value[] {
    const { kb, samples } = this;
    const values =
      samples.get(predicate) ??
      kb
        .follow(kb.subjects(predicate, SUBJECTS_TO_SAMPLE).map((subject) => ({ subject, path: [predicate] })))
        .flat();
    samples.set(predicate, values);
    return values;
  }
}

function literalLike({ datatype, language }: Value, text: string): Fact[2] {
  if (datatype !== `${XSD}integer` && datatype !== `${XSD}decimal`) return { text, datatype, language };
  if (/^-?\d+$/.test(text)) return { text, datatype: `${XSD}integer` };
  return /^-?\d*\.\d+$/.test(text) ? { text, datatype: `${XSD}decimal` } : { text };
}
