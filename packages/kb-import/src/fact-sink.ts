import { IndexBuilder, type Entity, type KbIndex, type Literal } from '@kbqa/kb-index';
import { notFound, type CheckedMapping } from './mapping.js';

/** An index builder that applies the mapping's word on predicates, whatever format they come from. */
export class FactSink extends IndexBuilder {
  private readonly privatePredicates: Set<string>;
  private readonly withheld = new Set<string>();

  constructor(private readonly mapping: CheckedMapping) {
    super();
    const entries = Object.entries(mapping.predicates ?? {});
    this.privatePredicates = new Set(entries.filter(([, entry]) => entry.private).map(([id]) => id));
  }

  /** Whether the mapping leaves out this predicate of the data. */
  isPrivate(predicate: string): boolean {
    if (this.privatePredicates.size === 0 || !this.privatePredicates.has(predicate)) return false;
    this.withheld.add(predicate);
    return true;
  }

  override addFact(
    subject: string | Entity,
    predicate: string,
    object: string | Entity | Literal | null,
  ): this {
    return this.isPrivate(predicate) ? this : super.addFact(subject, predicate, object);
  }

  override build(): KbIndex {
    const entries = Object.entries(this.mapping.predicates ?? {});
    for (const [id, { private: isPrivate, ...description }] of entries) {
      if (!isPrivate) this.describePredicate(id, description);
    }
    const index = super.build();
    const ids = index.predicates.map(({ id }) => id);
    const missing = entries.find(([id]) => !this.withheld.has(id) && !ids.includes(id));
    if (missing) throw notFound('predicate', missing[0], ids, this.mapping.file);
    return index;
  }
}
