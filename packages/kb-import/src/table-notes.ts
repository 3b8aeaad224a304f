import type { Column, EntityTable } from './entity-table.js';

const headers = (columns: Column[], separator = ', ') => columns.map(({ header }) => header).join(separator);

function linkNote({ header, link, distinct }: Column): string {
  const lost = [...distinct].filter((value) => !link?.rows.has(value)).length;
  return `${header} links to ${link?.table.raw.name}${lost > 0 ? ` (${lost} of its values ${lost === 1 ? 'is' : 'are'} not there)` : ''}`;
}

/** What was inferred about a table, in one line. */
export function tableNote({ raw, type, key, nameColumns, aliasColumns, columns }: EntityTable): string {
  const shown = columns.filter(({ isPrivate }) => !isPrivate);
  const withheld = columns.length - shown.length;
  const parts = [
    `${raw.rowCount} ${raw.rowCount === 1 ? 'row' : 'rows'} of type "${type}"`,
    key && !key.isPrivate ? `the key is ${key.header}` : 'no key',
    nameColumns.length > 0 ? `named by ${headers(nameColumns, ' + ')}` : 'no name column',
    aliasColumns.length > 0 && `also found by ${headers(aliasColumns)}`,
    ...shown.filter(({ link }) => link).map(linkNote),
    ...shown.filter(({ unit }) => unit).map(({ header, unit }) => `${header} is in ${unit}`),
    withheld > 0 && `${withheld} private ${withheld === 1 ? 'column is' : 'columns are'} left out`,
  ];
  return `${raw.name}: ${parts.filter(Boolean).join('; ')}.`;
}

export const joinNote = ({ raw }: EntityTable, columns: Column[]): string =>
  `${raw.name}: a join table, read as one step; ${columns.map(linkNote).join('; ')}.`;
