import type { EntityTable } from './entity-table.js';
import { nameOfRow } from './table-names.js';
import { valuesOf } from './table.js';

export interface RowEntities {
  /** Such as `product/1`: by key, or else by name, by the keys that the row links, or by position. */
  ids: string[];
  /** The main name first. Empty where a row has nothing that a person would call it by. */
  namesOf(row: number): string[];
  /** What to show for a row that has no name. */
  describe(row: number): string;
}

export const withoutSpaces = (text: string): string => text.replace(/[\s|^]+/g, '_');

/** Returns `wanted`, or `wanted~2` and so on if it was asked for before. */
export function uniqueIds(): (wanted: string) => string {
  const repeats = new Map<string, number>();
  return (wanted) => {
    let id = wanted;
    let repeat = repeats.get(wanted) ?? 1;
    while (repeats.has(id)) id = `${wanted}~${++repeat}`;
    repeats.set(id, 1).set(wanted, repeat);
    return id;
  };
}

function rowEntities(
  table: EntityTable,
  claim: (id: string) => string,
  all: Map<EntityTable, RowEntities>,
): RowEntities {
  const { type, key, columns, aliasColumns } = table;
  const keyOf = (row: number) => (key && !key.isPrivate ? valuesOf(key.cells[row]).at(0) : undefined);
  const links = columns.filter(
    ({ link, nested, isPrivate }) => link && !link.isPrivate && !nested && !isPrivate,
  );
  const linkedKeys = (row: number) => links.flatMap(({ cells }) => valuesOf(cells[row])).join('-');

  return {
    ids: Array.from({ length: table.raw.rowCount }, (_, row) =>
      claim(
        withoutSpaces(
          `${type}/${keyOf(row) ?? (nameOfRow(table, row) || linkedKeys(row) || `row ${row + 1}`)}`,
        ),
      ),
    ),
    namesOf(row) {
      const [name, keyValue] = [nameOfRow(table, row), keyOf(row)];
      const aliases = aliasColumns.flatMap(({ cells }) => valuesOf(cells[row]));
      const others = table.nameColumns.length === 1 ? valuesOf(table.nameColumns[0].cells[row]).slice(1) : [];
      // A bare small number would be found in any question, so a named row is only "product 1".
      const byKey = keyValue === undefined ? [] : [`${type} ${keyValue}`, ...(name ? [] : [keyValue])];
      return [...new Set([name, ...others, ...byKey, ...aliases])].filter(Boolean);
    },
    describe(row) {
      const linked = links.flatMap(({ link, cells }) => {
        const target = link?.rows.get(valuesOf(cells[row])[0]);
        return (link && target !== undefined && all.get(link.table)?.namesOf(target).at(0)) || [];
      });
      return linked.length > 0 ? `${type} (${linked.join(', ')})` : `${type} ${row + 1}`;
    },
  };
}

export function entitiesOfRows(tables: EntityTable[]): Map<EntityTable, RowEntities> {
  const claim = uniqueIds();
  const all = new Map<EntityTable, RowEntities>();
  for (const table of tables) all.set(table, rowEntities(table, claim, all));
  return all;
}
