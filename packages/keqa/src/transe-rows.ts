import type { Fact } from '@kbqa/kb-index';

/** Numbers ids in order of arrival. */
export class Rows {
  readonly ids: string[] = [];
  /** The rows below this one were trained. The others have stand-in vectors. */
  trained = 0;
  private readonly rows = new Map<string, number>();

  constructor(ids: Iterable<string> = [], trained = 0) {
    for (const id of ids) this.add(id);
    this.trained = trained;
  }

  add(id: string): number {
    let row = this.rows.get(id);
    if (row === undefined) this.rows.set(id, (row = this.ids.push(id) - 1));
    return row;
  }

  find(id: string): number | undefined {
    return this.rows.get(id);
  }

  findTrained(id: string): number | undefined {
    const row = this.rows.get(id);
    return row !== undefined && row < this.trained ? row : undefined;
  }
}

export interface GraphRows {
  entities: Rows;
  predicates: Rows;
}

/** A literal goes by its text, as it does in `KbIndex.entity`. */
export const idOf = (object: NonNullable<Fact[2]>): string =>
  typeof object === 'string' ? object : object.text;

/** Gives rows to all that `facts` with a known object hold, and lists those facts as three rows each. */
export function numberFacts(facts: Iterable<Fact>): GraphRows & { triples: Uint32Array } {
  const [entities, predicates] = [new Rows(), new Rows()];
  const triples: number[] = [];
  for (const [subject, predicate, object] of facts) {
    if (object !== null)
      triples.push(entities.add(subject), predicates.add(predicate), entities.add(idOf(object)));
  }
  for (const rows of [entities, predicates]) rows.trained = rows.ids.length;
  return { entities, predicates, triples: Uint32Array.from(triples) };
}
