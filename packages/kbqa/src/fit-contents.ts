import { randomUUID } from 'node:crypto';
import type { Fact, KbIndex } from '@kbqa/kb-index';
import { checkKey, matchTable, tablesOf } from './known-tables.js';
import { tableOf, type Spelling } from './spelling.js';

export type Name = [id: string, name: string];

/** What a file says, in the knowledge base's own ids. */
export interface Contents {
  facts: Fact[];
  /** Those of the subjects that are rows of a table. */
  rows: Set<string>;
  names: Name[];
}

export const DELIMITED = /\.(csv|tsv|tab|psv|txt)(\.gz)?$/i;

export const namesIn = (index: KbIndex): Name[] =>
  Array.from({ length: index.entityCount }, (_, entity) =>
    index.names
      .given(entity)
      .flatMap(({ name, searchable }): Name[] => (searchable ? [[index.value(entity).id, name]] : [])),
  ).flat();

export const fit = (index: KbIndex, file: string, kb: KbIndex, spelling: Spelling): Contents =>
  (isFromTables(index) ? fitRows : fitTriples)(index, file, kb, spelling);

/** Triples may give a row its type too, but only a table names that type. */
const isFromTables = (index: KbIndex): boolean => namesIn(index).some(([id]) => tableOf(id) === 'type');

function fitRows(index: KbIndex, file: string, kb: KbIndex, spelling: Spelling): Contents {
  const known = tablesOf(kb);
  const matches = new Map(
    [...tablesOf(index)].map(([name, headers]) => [name, matchTable(name, headers, known, file)]),
  );
  const idOf = (id: string): string => {
    const name = tableOf(id) ?? '';
    return (matches.get(name)?.table ?? name) + id.slice(name.length);
  };

  const facts = Array.from(index.facts(), ([row, header, value]): Fact => {
    const match = matches.get(tableOf(row) ?? '');
    const predicate = match?.predicates.get(header) ?? header;
    if (match && header === 'type') return [idOf(row), header, `type/${match.table}`];
    return [
      idOf(row),
      predicate,
      spelling.object([row, predicate, typeof value === 'string' ? idOf(value) : value]),
    ];
  });
  const rows = new Set(facts.map(([subject]) => subject));
  for (const row of new Map(Array.from(rows, (id) => [tableOf(id), id])).values())
    checkKey(row, facts, kb, file);

  const spaced = (table = ''): string => `${table.replaceAll('_', ' ')} `;
  const names = namesIn(index).flatMap(([id, name]): Name[] => {
    if (!matches.has(tableOf(id) ?? '')) return [];
    // A row also goes by its table and key, as in "product 1".
    const [from, to] = [spaced(tableOf(id)), spaced(tableOf(idOf(id)))];
    return [[idOf(id), name.startsWith(from) ? to + name.slice(from.length) : name]];
  });
  return { facts, rows, names };
}

function fitTriples(index: KbIndex, file: string, kb: KbIndex, spelling: Spelling): Contents {
  // In RDF, a blank node's label means nothing outside its file.
  const scope = DELIMITED.test(file) ? '' : `-${randomUUID()}`;
  const scoped = (id: string): string => (id.startsWith('_:') ? id + scope : id);
  const idOf = (id: string): string => spelling.entity(scoped(id)) ?? spelling.withoutBase(scoped(id));

  const facts = Array.from(index.facts(), ([subject, given, object]): Fact => {
    const predicate = spelling.predicate(given, idOf(subject)) ?? spelling.withoutBase(given);
    return [
      idOf(subject),
      predicate,
      spelling.object([subject, predicate, typeof object === 'string' ? scoped(object) : object]),
    ];
  });
  // Import makes up a name for an IRI with no label, which a known entity does not need.
  const names = namesIn(index)
    .map(([id, name]): Name => [idOf(id), name])
    .filter(([id]) => kb.entity(id) === undefined);
  return { facts, rows: new Set(), names };
}
