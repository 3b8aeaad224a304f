import { InputError } from '@kbqa/kb-index';
import type { Column, EntityTable } from './entity-table.js';

const ID_WORD = /(^| )(ids?|uuid|guid|key|code|no|nr|num|number|ref|fk|pk)$/;
const OWN_KEY = /^(id|uuid|guid|key|pk|identifier)$/;
const CODE =
  /^(code|sku|isbn( ?1[03])?|symbol|ticker|abbr|abbrev|abbreviation|acronym|(iso|alpha|cca|iata|icao)( ?\w{1,5})*)$/;

export const squeezed = (words: string): string => words.replaceAll(' ', '');

/** "supplier id" gives "supplier". A label that is no id's stays as it is. */
export const withoutIdWord = (label: string): string => label.replace(ID_WORD, '');

/** A label without the table's own type before it: "product name" gives "name". */
export function ownLabel({ label }: Column, { typePrefixes }: EntityTable): string {
  const prefix = typePrefixes.find((words) => label.startsWith(words));
  const rest = prefix === undefined ? label : label.slice(prefix.length);
  return /^( |$|id$|name$|code$)/.test(rest) ? rest.trim() : label;
}

/** Whether the header says that this column identifies the table's own rows. */
export function isNamedKey(column: Column, table: EntityTable): boolean {
  const label = ownLabel(column, table);
  return OWN_KEY.test(label) || (label !== column.label && label !== '' && withoutIdWord(label) === '');
}

export const isNamedCode = (column: Column, table: EntityTable): boolean =>
  CODE.test(ownLabel(column, table));

/** Finds the column that tells the rows apart. Without one, rows are told apart by name or position. */
export function findKey(table: EntityTable, notes: string[]): Column | undefined {
  const { raw, mapping } = table;
  if (mapping.key) {
    const key = table.column(mapping.key);
    if (key.isUnique) return key;
    throw new InputError(`The column "${key.header}" cannot be the key, since rows share a value in it.`, {
      file: raw.file,
    });
  }
  const columns = table.columns.filter(({ nested, distinct }) => !nested && distinct.size > 0);
  const rank = (column: Column) => Number(!/(^| )id$|^\w+id$/.test(column.label));
  const named = columns
    .filter((column) => isNamedKey(column, table))
    .sort((one, other) => rank(one) - rank(other));
  const complete = columns.filter(({ distinct, isUnique }) => isUnique && distinct.size === raw.rowCount);
  const key =
    named.find(({ isUnique }) => isUnique) ??
    complete.find((column) => isNamedCode(column, table)) ??
    complete.find(
      (column) =>
        column === columns[0] && ID_WORD.test(column.label) && !/^(phone|post|zip)/.test(column.label),
    );
  if (!key && named.length > 0 && !named[0].isPrivate) {
    notes.push(
      `${raw.name}: ${named[0].header} is no key, since rows share a value in it. They stay separate.`,
    );
  }
  return key;
}
