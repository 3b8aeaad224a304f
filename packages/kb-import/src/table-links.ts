import type { Column, EntityTable, Inflector, Link } from './entity-table.js';
import { isNamedKey, ownLabel, squeezed, withoutIdWord } from './table-keys.js';
import { nameOfRow } from './table-names.js';

/** Headers that point at another row of the same kind. */
const PEER =
  /^(reports ?to|(line )?manager|managed by|supervisor|boss|mentor|parent|mother|father|spouse|friend|follower|predecessor|successor|borders?|neighbou?rs?)$/;
const PERSON = /\b(user|person|employee|staff|member)$/;
/** Headers that point at a person. */
const PERSON_ROLE =
  /^(author|owner|creator|assignee|reporter|manager|head|lead|(\w+ )?(rep|representative|agent)|\w+ed (by|to))$/;

/** Finds the rows of a table by the values that other tables may use for them. */
export interface Target extends Link {
  /** Absent where the values are the rows' names. */
  column?: Column;
}

function target(table: EntityTable, valueOf: (row: number) => unknown, column?: Column): Target {
  const rows = new Map<string, number>();
  const shared = new Set<string>();
  for (let row = 0; row < table.raw.rowCount; row++) {
    const value = valueOf(row);
    if (typeof value !== 'string' || value === '') continue;
    if (rows.has(value)) shared.add(value);
    else rows.set(value, row);
  }
  // A name that two rows share points at neither.
  for (const value of shared) rows.delete(value);
  return { table, rows, column, isPrivate: column?.isPrivate };
}

export const columnTarget = (table: EntityTable, column: Column): Target =>
  target(table, (row) => column.cells[row], column);

export const nameTarget = (table: EntityTable): Target => target(table, (row) => nameOfRow(table, row));

export function shareFound({ distinct }: Column, { rows }: Link): number {
  let found = 0;
  for (const value of distinct) if (rows.has(value)) found++;
  return found / (distinct.size || 1);
}

/** How strongly a column points at a target: 0 is no link. Small integers fit every key, so they need a header. */
function evidence(column: Column, table: EntityTable, to: Target, inflector: Inflector): number {
  const isOwnTable = to.table === table;
  const stem = withoutIdWord(column.label).replace(/ name$/, '');
  const isId = stem !== column.label;
  const singular = stem.replace(/\S+$/, (word) => inflector.singular(word));
  const { type } = to.table;
  const isType = [squeezed(type), `${squeezed(type)}id`].includes(squeezed(singular));
  // "Billing customer id" is a customer, but "max players" is a count.
  const endsInType = singular.endsWith(` ${type}`) || type.endsWith(` ${singular}`);
  const isCount = column.kind === 'number' && !isId && singular !== stem && !column.cells.some(Array.isArray);
  const repeatsKey = to.column && stem !== '' && column.label === to.column.label && isId;
  const hasRole = isOwnTable ? PEER.test(stem) : PERSON.test(type) && PERSON_ROLE.test(stem);
  const namesTarget = isType || repeatsKey || (endsInType && (isId || column.kind !== 'number'));
  if (isOwnTable && (column === table.key || isType || table.nameColumns.includes(column))) return 0;
  if (isCount || column.unit || (column === table.key && isNamedKey(column, table))) return 0;

  if (namesTarget || hasRole) {
    const share = shareFound(column, to);
    return share >= (namesTarget ? 0.5 : 0.9) ? (isType ? 5 : namesTarget ? 4 : 3) + share : 0;
  }
  const [value] = column.distinct;
  if (!to.rows.has(value) || table.nameColumns.includes(column) || shareFound(column, to) < 1) return 0;
  // "Ship via" holds every key of the shippers, and nothing else.
  const verb = /^(\w{4,}?)(?:p?ed|ied)? (?:via|by|to|from|at)$/.exec(stem)?.[1];
  if (verb && type.startsWith(verb) && column.distinct.size * 2 > to.rows.size) return 2;
  const areDistinctive = [...column.distinct].every((text) => text.length > 1 && /\p{L}/u.test(text));
  return areDistinctive &&
    column.distinct.size >= 3 &&
    !(isOwnTable && column.isUnique && column.distinct.size === to.rows.size)
    ? 1
    : 0;
}

/** Links each column that has no link yet to the target that it points at, unless two fit equally well. */
export function inferLinks(tables: EntityTable[], targets: Target[], inflector: Inflector): void {
  for (const table of tables) {
    for (const column of table.columns) {
      const { link, mapping, kind, distinct } = column;
      if (link || mapping.link !== undefined || kind === 'date' || kind === 'boolean' || distinct.size === 0)
        continue;
      if (ownLabel(column, table) === 'name' || table.aliasColumns.includes(column)) continue;
      const [best, ...others] = targets
        .map((to) => ({ to, strength: evidence(column, table, to, inflector) }))
        .filter(({ strength }) => strength > 0)
        .sort((one, other) => other.strength - one.strength);
      const isTied = others.some(
        ({ to, strength }) => strength === best.strength && to.table !== best.to.table,
      );
      if (best && !isTied) column.link = best.to;
    }
  }
}

/** The two links of a table that holds nothing else, the subject's first. Such a table is one step. */
export function joinColumns(table: EntityTable, tables: EntityTable[]): [Column, Column] | undefined {
  const columns = table.columns.filter(
    (column) => !column.isPrivate && (column.link ?? !(column === table.key && isNamedKey(column, table))),
  );
  const [one, other] = columns;
  if (columns.length !== 2 || !one.link || !other.link || table.mapping.as) return undefined;
  if (tables.some(({ columns }) => columns.some(({ link }) => link?.table === table))) return undefined;
  const leads = ({ label }: Column) => table.type.startsWith(withoutIdWord(label));
  return leads(other) && !leads(one) ? [other, one] : [one, other];
}
