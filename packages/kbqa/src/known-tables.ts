import { InputError, type Fact, type KbIndex } from '@kbqa/kb-index';
import { objectText } from './fact-changes.js';
import { SUBJECTS_TO_SAMPLE, tableOf } from './spelling.js';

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

/** In a file of few rows any column is unique, so the key found there may not be the table's. */
export function checkKey(row: string, facts: readonly Fact[], kb: KbIndex, file: string): void {
  const keyOf = (id: string): string => id.replace(/^[^/:]+\//, '').replace(/[\s|^]+/g, '_');
  const keysTable = ([, predicate]: Fact): boolean =>
    kb.subjects(predicate, SUBJECTS_TO_SAMPLE).some((subject) => {
      const [values] = kb.follow([{ subject, path: [predicate] }]);
      return values.some(({ id }) => keyOf(id) === keyOf(kb.value(subject).id));
    });
  const keys = facts.filter((fact) => fact[0] === row && keyOf(objectText(fact) ?? '') === keyOf(row));
  if (/^row_\d+$/.test(keyOf(row)) || (keys.length > 0 && !keys.some(keysTable))) {
    const message = "These rows cannot be matched to the model's by a key or a name. Add them as triples.";
    throw new InputError(`${message} ${READ_AFRESH}`, { file });
  }
}
