import { InputError, type KbIndex } from '@kbqa/kb-index';
import { tableOf } from './spelling.js';

const TYPE = 'type';
const READ_AFRESH =
  'Or give all your files to "kbqa facts DIR --from", with any mapping that you trained with.';

/** The predicates of each table that a knowledge base was read from. Other kinds of source give none. */
export function tablesOf(kb: KbIndex): Map<string, Set<string>> {
  const tables = new Map<string, Set<string>>();
  const columns = new Map<string, Set<string>>();
  for (const [subject, predicate, object] of kb.facts()) {
    const table = tableOf(subject);
    if (table === undefined) continue;
    const predicates = columns.get(table) ?? new Set<string>();
    columns.set(table, predicates.add(predicate));
    if (predicate === TYPE && object === `${TYPE}/${table}`) tables.set(table, predicates);
  }
  return tables;
}

/** Where several tables share a header, its predicate is `customers.city`. */
export const columnOf = (header: string, predicates: Iterable<string>): string | undefined => {
  const all = [...predicates];
  return all.find((id) => id === header) ?? all.find((id) => id.endsWith(`.${header}`));
};

export interface TableMatch {
  table: string;
  /** The known predicate for each of the file's. */
  predicates: Map<string, string>;
}

/** Finds the table that some rows belong to, by its name or else by its columns. */
export function matchTable(
  name: string,
  headers: ReadonlySet<string>,
  known: ReadonlyMap<string, ReadonlySet<string>>,
  file: string,
): TableMatch {
  const find = (header: string, table: string): string | undefined => {
    const predicates = known.get(table) ?? [];
    const ownHeader = header.replace(/^[^.]*\./, '');
    // The user's own column called "type" is not the predicate that gives the table.
    const others = [...predicates].filter((id) => id !== TYPE);
    return columnOf(header, predicates) ?? columnOf(ownHeader, others);
  };
  const missingFrom = (table: string): string[] => [...headers].filter((header) => !find(header, table));
  const fitting = known.has(name)
    ? [name]
    : [...known.keys()].filter((table) => missingFrom(table).length === 0);
  if (fitting.length !== 1) {
    const message = `These rows do not match one table of the model. Give the file its table's name and header.`;
    throw new InputError(`${message} ${READ_AFRESH}`, { file });
  }
  const [table] = fitting;
  const missing = missingFrom(table);
  // The model does not record which columns were left out as private.
  if (missing.length > 0) {
    const message = `The model's ${table} rows have no ${missing.join(' or ')}, which may be private. Leave that out.`;
    throw new InputError(`${message} ${READ_AFRESH}`, { file });
  }
  return {
    table,
    predicates: new Map([...headers].map((header) => [header, find(header, table) ?? header])),
  };
}

export function checkIsKeyed(id: string, file: string): void {
  if (!/\/row_\d+$/.test(id)) return;
  throw new InputError(`These rows have no key or name to know them by. Add one. ${READ_AFRESH}`, { file });
}
