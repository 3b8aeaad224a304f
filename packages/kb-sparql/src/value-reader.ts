import { isIri, type Path, type Term, type Value } from '@kbqa/kb-index';
import type { Catalogue } from './catalogue.js';
import { importTriples, type Triple } from './import-triples.js';
import type { Pager } from './pager.js';
import { factPattern, valuePattern } from './patterns.js';
import { BIND_DIGITS, exactValue, isBlank, isLiteral, termKey, type Row } from './results.js';
import { bySubject, numberedTable, type SubjectTable } from './subject-tables.js';

const HOLDS = 'urn:kbqa:holds';
const STRANGERS_A_REQUEST = 200;

const byKey = ([one]: [string, Value], [other]: [string, Value]): number => (one < other ? -1 : 1);

/** Follows paths in the store, and names what it finds. */
export class ValueReader {
  constructor(
    private readonly pager: Pager,
    private readonly catalogue: Catalogue,
  ) {}

  /** Each subject's values, in an order that does not depend on the store. */
  async follow(subjects: readonly Term[], path: Path): Promise<Value[][]> {
    const found = await bySubject(subjects, (table) => this.followTable(table, path));
    return found.map((values = new Map<string, Value>(), at) => {
      // The query says this too, but beside a language filter Virtuoso lets a literal subject through.
      if (path.length > 1) values.delete(termKey(subjects[at]));
      return [...values].sort(byKey).map(([, value]) => value);
    });
  }

  /** How many distinct values each subject has along a path. */
  count(subjects: readonly Term[], path: Path): Promise<number[]> {
    return this.countMatches(subjects, '?value', valuePattern('?subject', path, this.catalogue));
  }

  countFacts(subjects: readonly Term[]): Promise<number[]> {
    return this.countMatches(subjects, '?predicate ?value', factPattern('?subject', this.catalogue));
  }

  private async countMatches(subjects: readonly Term[], counted: string, pattern: string): Promise<number[]> {
    const counts = await bySubject(subjects, ({ key, clause }) =>
      this.pager.countBy(key, { variables: `?${key} ${counted}`, pattern: `${clause} ${pattern}` }),
    );
    return counts.map((count) => count ?? 0);
  }

  /** A part of a long answer, which the store sorts. */
  async range(subject: Term, path: Path, offset: number, length: number): Promise<Value[]> {
    const selection = {
      variables: '?value ?digits',
      pattern: `${this.pattern(numberedTable([subject]), path)} ${BIND_DIGITS}`,
      order: 'STR(?value) LANG(?value) DATATYPE(?value)',
    };
    return this.named(await this.pager.range(selection, offset, length));
  }

  private async followTable(table: SubjectTable, path: Path): Promise<Map<string, Map<string, Value>>> {
    const pattern = this.pattern(table, path);
    let rows = await this.pager.all({
      variables: `?${table.key} ?value ?digits`,
      pattern: `${pattern} ${BIND_DIGITS}`,
    });
    if (rows.some(({ value }) => isBlank(value))) {
      // No query can refer to a blank node, so these are found again, together with their facts.
      const described = await this.pager.all({
        variables: `?${table.key} ?value ?property ?object`,
        pattern: `${pattern} FILTER(isBlank(?value)) OPTIONAL { ?value ?property ?object }`,
      });
      rows = rows.filter(({ value }) => !isBlank(value)).concat(described);
    }
    const found = new Map<string, Map<string, Value>>();
    for (const [at, value] of (await this.named(rows)).entries()) {
      const key = rows[at][table.key].id;
      found.set(key, (found.get(key) ?? new Map<string, Value>()).set(termKey(value), value));
    }
    return found;
  }

  private pattern({ clause }: SubjectTable, path: Path): string {
    return `${clause} ${valuePattern('?subject', path, this.catalogue)}`;
  }

  private savedName(term: Term): string | undefined {
    if (isLiteral(term)) return term.id;
    const { terms } = this.catalogue;
    const entity = terms.entity(term.id);
    return entity === undefined ? undefined : terms.names.displayName(entity);
  }

  private async named(rows: readonly Row[]): Promise<Value[]> {
    const terms = rows.map(exactValue);
    const saved = terms.map((term) => this.savedName(term));
    const fresh = await this.nameStrangers(rows.filter((_, at) => saved[at] === undefined));
    return terms.map((term, at) => ({ ...term, name: saved[at] ?? fresh.get(term.id) ?? term.id }));
  }

  /** Names blank nodes, and entities that the store has gained, from their facts. */
  private async nameStrangers(rows: readonly Row[]): Promise<Map<string, string>> {
    if (rows.length === 0) return new Map();
    const ids = [...new Set(rows.map(({ value }) => value.id))];
    const iris = ids.filter(isIri).map((id) => ({ id }));
    const requests: Promise<Row[]>[] = [];
    for (let at = 0; at < iris.length; at += STRANGERS_A_REQUEST) {
      const { clause } = numberedTable(iris.slice(at, at + STRANGERS_A_REQUEST));
      const pattern = `${clause} ?subject ?property ?object FILTER(isLiteral(?object))`;
      requests.push(this.pager.all({ variables: '?subject ?property ?object', pattern }));
    }
    const factOf = (subject: Term, { property, object }: Row): Triple[] =>
      property ? [[subject, property.id, object]] : [];
    const facts = [
      ...rows.flatMap((row) => factOf(row.value, row)),
      ...(await Promise.all(requests)).flat().flatMap((row) => factOf(row.subject, row)),
    ];

    // The importer renumbers blank nodes, so each stranger is found again through a holder of its own.
    const holders = ids.map((id, at): Triple => [{ id: `${HOLDS}:${at}` }, HOLDS, { id }]);
    const index = await importTriples([...holders, ...facts], { languages: this.catalogue.languages });
    return new Map(
      holders.flatMap(([holder, , { id }]) => {
        const subject = index.entity(holder.id);
        const values = subject === undefined ? [] : index.follow([{ subject, path: [HOLDS] }])[0];
        return values.map(({ name }) => [id, name]);
      }),
    );
  }
}
