import { InputError } from '@kbqa/kb-index';
import {
  entityTable,
  isPrivateColumn,
  type Column,
  type EntityTable,
  type Inflector,
} from './entity-table.js';
import { notFound, sameName, tableMapping, type CheckedMapping } from './mapping.js';
import { findKey, isNamedKey } from './table-keys.js';
import { columnTarget, inferLinks, nameTarget, shareFound, type Target } from './table-links.js';
import { findNames } from './table-names.js';
import type { RawTable } from './table.js';

/** Leaves out the skipped tables, and the records nested in those or in a private column. */
function withoutHidden(tables: RawTable[], mapping: CheckedMapping): RawTable[] {
  const hidden = new Set(tables.filter(({ name }) => tableMapping(mapping, name).skip));
  // A nested table comes after the one that holds it.
  for (const table of tables) {
    for (const column of table.columns) {
      const isHidden = hidden.has(table) || isPrivateColumn(column, tableMapping(mapping, table.name));
      if (column.nested && isHidden) hidden.add(column.nested);
    }
  }
  return tables.filter((table) => !hidden.has(table));
}

function linkNested(table: EntityTable, tables: EntityTable[]): void {
  table.columns = table.columns.filter((column) => {
    if (!column.nested) return true;
    const child = tables.find(({ raw }) => raw === column.nested);
    if (child)
      column.link = { table: child, rows: new Map([...column.distinct].map((row) => [row, Number(row)])) };
    return child !== undefined;
  });
}

function linkAsMapped(column: Column, name: string, tables: EntityTable[], file: string): void {
  const table = tables.find(({ raw }) => sameName(raw.name, name));
  if (!table)
    throw notFound(
      'table',
      name,
      tables.map(({ raw }) => raw.name),
      file,
    );
  const unique = table.columns.filter((each) => each !== column && each.isUnique && !each.link);
  const [best] = [
    ...(table.key ? [columnTarget(table, table.key)] : []),
    nameTarget(table),
    ...unique.map((each) => columnTarget(table, each)),
  ].sort((one, other) => Math.round(2 * shareFound(column, other)) - Math.round(2 * shareFound(column, one)));
  if (column.distinct.size > 0 && shareFound(column, best) === 0) {
    throw new InputError(
      `The mapping links "${column.header}" to ${name}, but none of its values is there.`,
      { file },
    );
  }
  column.link = best;
}

/** With no key and no name, a first column of years or other distinct values tells the rows apart. */
function lastResortKey({ columns, nameColumns, raw }: EntityTable): Column | undefined {
  const [first] = columns;
  const fits = first?.isUnique && !first.link && !first.isPrivate && first.distinct.size === raw.rowCount;
  const isLabel = () => first.kind !== 'number' || /\b(year|rank|number|no)$/.test(first.label);
  return nameColumns.length === 0 && fits && isLabel() ? first : undefined;
}

/** Infers each table's key, names and links, where the mapping does not give them. */
export function inferTables(
  rawTables: RawTable[],
  mapping: CheckedMapping,
  inflector: Inflector,
  notes: string[],
): EntityTable[] {
  const tables = withoutHidden(rawTables, mapping).map((raw) =>
    entityTable(raw, tableMapping(mapping, raw.name), { mappingFile: mapping.file, inflector, notes }),
  );
  for (const table of tables) {
    // In employee_territories, "territory id" is the key of the territories.
    table.typePrefixes = table.typePrefixes.filter(
      (words) => words === table.type || !tables.some(({ type }) => type === words),
    );
    linkNested(table, tables);
    table.key = findKey(table, notes);
  }
  // A first column that is unique by chance may be another table's key, so it is a target only if it links nowhere.
  const keyTargets = (among: EntityTable[]) =>
    among.flatMap((table) => (table.key ? columnTarget(table, table.key) : []));
  const isSure = (table: EntityTable) => table.key && (table.mapping.key ?? isNamedKey(table.key, table));
  inferLinks(tables, keyTargets(tables.filter(isSure)), inflector);
  inferLinks(tables, keyTargets(tables.filter((table) => !isSure(table) && !table.key?.link)), inflector);

  for (const table of tables) Object.assign(table, findNames(table));
  const nameTargets = tables.flatMap((table): Target[] => [
    nameTarget(table),
    ...table.aliasColumns.filter(({ isUnique }) => isUnique).map((column) => columnTarget(table, column)),
  ]);
  inferLinks(tables, nameTargets, inflector);
  for (const column of tables.flatMap(({ columns }) => columns)) {
    if (column.mapping.link) linkAsMapped(column, column.mapping.link, tables, mapping.file);
  }
  for (const table of tables) {
    if (table.key?.link && !table.mapping.key) table.key = undefined;
    table.key ??= lastResortKey(table);
  }
  return tables;
}
