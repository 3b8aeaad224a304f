import { isIri, type Path, type Term, type Value } from '@kbqa/kb-index';
import type { Catalogue } from './catalogue.js';
import { importTriples, type Triple } from './import-triples.js';
import type { Pager } from './pager.js';
import { bindSubjects, valuePattern } from './patterns.js';
import { BIND_DIGITS, exactValue, isBlank, isLiteral, termKey, type Row } from './results.js';

const HOLDS = 'urn:kbqa:holds';
const STRANGERS_A_REQUEST = 200;

const byKey = ([one]: [string, Value], [other]: [string, Value]): number => (one < other ? -1 : 1);

/** Virtuoso's `sameTerm`, which a chain needs, goes wrong on a batch of texts with language tags. */
async function inSafeGroups<Result>(
  subjects: readonly Term[],
  path: Path,
  lookUp: (group: readonly Term[]) => Promise<Result[]>,
): Promise<Result[]> {
  if (path.length < 2 || !subjects.some(({ language }) => language)) return lookUp(subjects);
  return (await Promise.all(subjects.map((subject) => lookUp([subject])))).flat();
}

/** Follows paths in the store, and names what it finds. */
export class ValueReader {
  constructor(
    private readonly pager: Pager,
    private readonly catalogue: Catalogue,
  ) {}

  /** Each subject's values, in an order that does not depend on the store. */
  follow(subjects: readonly Term[], path: Path): Promise<Value[][]> {
    return inSafeGroups(subjects, path, (group) => this.followTogether(group, path));
  }

  /** How many values each subject has along a path, or how many facts if the path is empty. */
  count(subjects: readonly Term[], path: Path): Promise<number[]> {
    const variables = path.length > 0 ? '?row ?value' : '?row ?predicate ?value';
    return inSafeGroups(subjects, path, async (group) => {
      const counts = await this.pager.countBy('row', { variables, pattern: this.pattern(group, path) });
      return group.map((_, row) => counts.get(String(row)) ?? 0);
    });
  }

  /** A part of a long answer, which the store sorts. */
  async range(subject: Term, path: Path, offset: number, length: number): Promise<Value[]> {
    const selection = {
      variables: '?value ?digits',
      pattern: `${this.pattern([subject], path)} ${BIND_DIGITS}`,
      order: 'STR(?value) LANG(?value) DATATYPE(?value)',
    };
    return this.named(await this.pager.range(selection, offset, length));
  }

  private async followTogether(subjects: readonly Term[], path: Path): Promise<Value[][]> {
    const pattern = this.pattern(subjects, path);
    let rows = await this.pager.all({
      variables: '?row ?value ?digits',
      pattern: `${pattern} ${BIND_DIGITS}`,
    });
    if (rows.some(({ value }) => isBlank(value))) {
      // No query can refer to a blank node, so these are found again, together with their facts.
      const described = await this.pager.all({
        variables: '?row ?value ?key ?text',
        pattern: `${pattern} FILTER(isBlank(?value)) OPTIONAL { ?value ?key ?text }`,
      });
      rows = rows.filter(({ value }) => !isBlank(value)).concat(described);
    }
    const found = subjects.map(() => new Map<string, Value>());
    for (const [at, value] of (await this.named(rows)).entries()) {
      found[Number(rows[at].row.id)].set(termKey(value), value);
    }
    return found.map((values) => [...values].sort(byKey).map(([, value]) => value));
  }

  private pattern(subjects: readonly Term[], path: Path): string {
    return `${bindSubjects(subjects)} ${valuePattern('?subject', path, this.catalogue)}`;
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
      const pattern = `${bindSubjects(iris.slice(at, at + STRANGERS_A_REQUEST))} ?subject ?key ?text FILTER(isLiteral(?text))`;
      requests.push(this.pager.all({ variables: '?subject ?key ?text', pattern }));
    }
    const facts = [rows, ...(await Promise.all(requests))]
      .flat()
      .flatMap(({ value, subject = value, key, text }): Triple[] => (key ? [[subject, key.id, text]] : []));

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
