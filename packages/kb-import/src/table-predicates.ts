import type { PredicateDescription } from '@kbqa/kb-index';
import type { Column, EntityTable } from './entity-table.js';
import { ownLabel, squeezed, withoutIdWord } from './table-keys.js';
import { uniqueIds, withoutSpaces } from './table-rows.js';

export const TYPE_PREDICATE = 'type';

const PROSE_LABEL = /\b(description|summary|notes?|comments?|address|street|e ?mail|url|path)\b/;
const NO_NAME = /:\/\/|@|\n|^[^\p{L}]*$|^.$|^(yes|no)$/iu;

/** Whether a column's values are things to ask about, as cities and people are, rather than mere text. */
export function holdsEntities(column: Column, table: EntityTable): boolean {
  const { kind, distinct, label, link, mapping } = column;
  const namesRow =
    column === table.key || table.nameColumns.includes(column) || table.aliasColumns.includes(column);
  if (kind !== 'text' || link || mapping.text || namesRow || PROSE_LABEL.test(label)) return false;
  let names = 0;
  for (const text of distinct) if (text.length <= 60 && !/^\d/.test(text) && !NO_NAME.test(text)) names++;
  return names > 0.8 * distinct.size;
}

export function describeColumn(column: Column, table: EntityTable): PredicateDescription {
  const { link, mapping, unit } = column;
  const type = link?.table.type ?? '';
  const stem = withoutIdWord(column.label);
  const linkLabel = stem === '' || squeezed(stem) === `${squeezed(type)}id` ? type : stem;
  const label = link ? linkLabel : column.label;
  const aliases = link
    ? [link.table === table || label.includes(type) ? '' : type]
    : [
        ownLabel(column, table),
        table.nameColumns.length === 1 && table.nameColumns[0] === column ? 'name' : '',
      ];
  const main = mapping.label ?? label;
  const others = new Set([...(mapping.aliases ?? []), ...aliases]);
  return { label: main, aliases: [...others].filter((alias) => alias && alias !== main), unit };
}

/**
 * A column's predicate is its header. Tables share one only where it means the same and gives plain values:
 * sharing `city` would make its inverse mix customers with suppliers. Otherwise it is `customers.city`.
 */
export function predicateIds(tables: EntityTable[], reserved: string[]): Map<Column, string> {
  const byHeader = new Map<string, { column: Column; table: EntityTable }[]>();
  for (const table of tables) {
    for (const column of table.columns.filter(({ isPrivate }) => !isPrivate)) {
      const header = withoutSpaces(column.header);
      byHeader.set(header, [...(byHeader.get(header) ?? []), { column, table }]);
    }
  }
  const claim = uniqueIds();
  reserved.forEach(claim);
  const ids = new Map<Column, string>();
  for (const [header, uses] of byHeader) {
    const meanings = uses.map(({ column, table }, at) =>
      column.link || holdsEntities(column, table)
        ? at
        : JSON.stringify([column.kind, describeColumn(column, table)]),
    );
    const shared = new Set(meanings).size === 1 && !reserved.includes(header) ? claim(header) : undefined;
    for (const { column, table } of uses)
      ids.set(column, shared ?? claim(withoutSpaces(`${table.raw.name}.${header}`)));
  }
  return ids;
}
