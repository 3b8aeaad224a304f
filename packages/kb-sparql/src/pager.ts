import type { Client } from './client.js';
import { EndpointError } from './endpoint-error.js';
import { isBlank, type Row } from './results.js';

/** The distinct bindings of some variables. */
export interface Selection {
  variables: string;
  pattern: string;
  /** What follows `ORDER BY`, with any `LIMIT`. */
  order?: string;
}

const PAGE_ROWS = 100_000;

const subquery = ({ variables, pattern, order }: Selection): string =>
  `{ SELECT DISTINCT ${variables} WHERE { ${pattern} }${order ? ` ORDER BY ${order}` : ''} }`;

/** Reads whole results from a store that may silently cut any response off at a row cap. */
export class Pager {
  /** The cap is at least this, so a shorter response is whole. */
  private mostRowsSeen = 1;

  /** `dataset` is the `FROM` clauses of every query. */
  constructor(
    private readonly client: Client,
    private readonly dataset = '',
  ) {}

  async all(selection: Selection): Promise<Row[]> {
    const first = await this.page(selection, 0, PAGE_ROWS);
    if (first.length < this.mostRowsSeen) return first;
    const total = await this.count(selection);
    if (first.length >= total) return first;

    // Sorting for every page is slow, and most stores keep one order without it. The count shows if not.
    const unsorted = await this.distinctRows(selection, total, first);
    if (unsorted.length >= total) return unsorted;
    const sorted = await this.distinctRows({ order: selection.variables, ...selection }, total, []);
    if (sorted.length >= total || sorted.length >= (await this.count(selection))) return sorted;
    throw this.incomplete(sorted.length, total);
  }

  /** Rows of a sorted selection that is known to have them. */
  async range(selection: Selection, offset: number, length: number): Promise<Row[]> {
    let rows: Row[] = [];
    while (rows.length < length) {
      const page = await this.page(
        selection,
        offset + rows.length,
        Math.min(length - rows.length, PAGE_ROWS),
      );
      if (page.length === 0) throw this.incomplete(rows.length, length);
      rows = rows.concat(page);
    }
    return rows;
  }

  /** How many rows a selection has for each value of one of its variables. */
  async countBy(variable: string, selection: Selection): Promise<Map<string, number>> {
    const rows = await this.all({
      variables: `?${variable} ?size`,
      pattern: `{ SELECT ?${variable} (COUNT(*) AS ?size) WHERE { ${subquery(selection)} } GROUP BY ?${variable} }`,
    });
    // Some stores give one unbound group for no rows.
    return new Map(rows.flatMap((row) => (row[variable] ? [[row[variable].id, Number(row.size.id)]] : [])));
  }

  /** Up to `limit` rows, or fewer if the store's cap is lower. */
  async page(selection: Selection, offset: number, limit: number): Promise<Row[]> {
    // Virtuoso refuses a large offset beside an ORDER BY, but not one outside the sorted subquery.
    const rows = await this.client.select(
      `SELECT ${selection.variables} ${this.dataset} WHERE { ${subquery(selection)} } LIMIT ${limit} OFFSET ${offset}`,
    );
    this.mostRowsSeen = Math.max(this.mostRowsSeen, rows.length);
    return rows;
  }

  private async count(selection: Selection): Promise<number> {
    const rows = await this.client.select(
      `SELECT (COUNT(*) AS ?count) ${this.dataset} WHERE { ${subquery(selection)} }`,
    );
    const count = Number(rows.at(0)?.count?.id);
    if (Number.isInteger(count)) return count;
    throw new EndpointError(this.client.url, 'gave no count. Check that it supports SPARQL 1.1.');
  }

  private async distinctRows(selection: Selection, total: number, first: Row[]): Promise<Row[]> {
    const rows = new Map<string, Row>();
    for (let offset = 0; offset < total;) {
      const page = offset === 0 && first.length > 0 ? first : await this.page(selection, offset, PAGE_ROWS);
      if (page.length === 0) break;
      for (const row of page) {
        // A store may give one blank node label to different nodes in different responses.
        rows.set(JSON.stringify([Object.values(row).some(isBlank) && offset, row]), row);
      }
      offset += page.length;
    }
    return [...rows.values()];
  }

  private incomplete(rows: number, total: number): EndpointError {
    const fault = `gave ${rows} of ${total} rows. Its facts may be changing; try again, or raise its row limit.`;
    return new EndpointError(this.client.url, fault, { transient: true });
  }
}
